local health = vim.health

local M = {}

local function check_program(command)
  if type(command) ~= 'table' then
    return
  elseif vim.fn.executable(command[1]) == 0 then
    return health.error(command[1] .. ' was not found', {
      "Put spelt on your PATH, or name it: vim.lsp.config('spelt', { cmd = { '/path/to/spelt', 'lsp' } })",
    })
  end
  local result = vim.system({ command[1], '--version' }, { text = true }):wait(5000)
  if result.code == 0 then
    health.ok(vim.trim(result.stdout) .. ' at ' .. vim.fn.exepath(command[1]))
  else
    health.error(command[1] .. ' --version failed: ' .. vim.trim(result.stderr or ''))
  end
end

---@param client vim.lsp.Client
local function check_server(client)
  local answer = client:request_sync('spelt/status', nil, 5000)
  if not (answer and answer.result) then
    return health.info(('The server for %s is still scanning'):format(client.root_dir or 'lone files'))
  end
  for _, root in ipairs(answer.result.roots) do
    health.ok(('%s: %d files'):format(root.path, root.files))
  end
  for _, limit in ipairs(answer.result.limits) do
    health.warn('The workspace is past the limit of ' .. limit, { 'Set `exclude` in spelt.toml' })
  end
  for _, problem in ipairs(answer.result.problems) do
    health.error(problem)
  end
  for _, file in ipairs(vim.tbl_get(client.settings, 'spelt', 'word-files') or {}) do
    if vim.uv.fs_stat(file) then
      health.ok('Accepts the words in ' .. file)
    end
  end
end

function M.check()
  health.start('spelt')
  if vim.fn.has('nvim-0.11') == 0 then
    return health.error('spelt needs Neovim 0.11 or later')
  end
  check_program(vim.lsp.config.spelt.cmd)
  local clients = require('spelt').clients()
  if vim.lsp.is_enabled and not vim.lsp.is_enabled('spelt') then
    health.warn('spelt is not enabled', { "Add vim.lsp.enable('spelt') to your configuration" })
  elseif #clients == 0 then
    health.info('No server is running: one starts when you open a file')
  end
  for _, client in ipairs(clients) do
    check_server(client)
  end
end

return M

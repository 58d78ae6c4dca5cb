local M = {}

local markers = { 'spelt.toml', '.git', '.hg', '.jj', '.svn', '.sl', '.bzr', '.pijul', '_darcs' }

--- Calls `start` with the nearest root, or with nil for a lone file, if the buffer is a file.
---@param buffer integer
---@param start fun(root: string?)
function M.find_root(buffer, start)
  -- Neovim gives all unnamed buffers one URI, so their diagnostics cannot be told apart.
  local is_named = vim.api.nvim_buf_get_name(buffer) ~= ''
  if is_named and vim.bo[buffer].buftype == '' and vim.startswith(vim.uri_from_bufnr(buffer), 'file:') then
    start(vim.fs.root(buffer, function(name)
      return vim.list_contains(markers, name)
    end))
  end
end

---@param buffer integer?
---@return vim.lsp.Client[]
function M.clients(buffer)
  return vim.lsp.get_clients({ name = 'spelt', bufnr = buffer })
end

--- Attaches to a file that has no filetype, or has just got its name: vim.lsp.enable() passes over both.
---@param buffer integer
function M.attach(buffer)
  if not (vim.lsp.is_enabled and vim.lsp.is_enabled('spelt')) or not vim.api.nvim_buf_is_loaded(buffer) then
    return
  end
  local config = vim.deepcopy(vim.lsp.config.spelt)
  local is_runnable = type(config.cmd) ~= 'table' or vim.fn.executable(config.cmd[1]) == 1
  if is_runnable and not config.filetypes and type(config.root_dir) == 'function' and #M.clients(buffer) == 0 then
    config.root_dir(buffer, function(root)
      config.root_dir = root
      vim.lsp.start(config, { bufnr = buffer, reuse_client = config.reuse_client })
    end)
  end
end

---@param clients vim.lsp.Client[]
local function fill_quickfix(clients)
  local findings = {}
  for _, client in ipairs(clients) do
    for _, diagnostic in ipairs(vim.diagnostic.get(nil, { namespace = vim.lsp.diagnostic.get_namespace(client.id) })) do
      if diagnostic.code ~= 'unknown' then
        table.insert(findings, diagnostic)
      end
    end
  end
  vim.fn.setqflist({}, ' ', { title = 'spelt', items = vim.diagnostic.toqflist(findings) })
  vim.cmd.cwindow()
  if #findings == 0 then
    vim.notify('spelt: no findings')
  end
end

--- Fills the quickfix list with the findings of the whole workspace, once its scan is done.
function M.quickfix()
  local clients = M.clients()
  if #clients == 0 then
    return vim.notify('spelt is not running: open a file, or see :checkhealth spelt', vim.log.levels.WARN)
  end
  local awaited = #clients
  for _, client in ipairs(clients) do
    client:request('spelt/status', nil, function()
      awaited = awaited - 1
      if awaited == 0 then
        fill_quickfix(clients)
      end
    end)
  end
end

--- Runs one of the server's commands in every server.
---@param command string
---@param arguments any[]?
function M.execute(command, arguments)
  for _, client in ipairs(M.clients()) do
    client:request('workspace/executeCommand', { command = command, arguments = arguments }, function() end)
  end
end

--- Changes settings in the servers that run, and in those that start later.
---@param settings table
local function configure(settings)
  vim.lsp.config('spelt', { settings = { spelt = settings } })
  for _, client in ipairs(M.clients()) do
    client.settings.spelt = vim.tbl_extend('force', client.settings.spelt or {}, settings)
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
end

--- Turns spelt off, or on again, until Neovim ends.
function M.toggle()
  local enabled = vim.tbl_get(vim.lsp.config.spelt, 'settings', 'spelt', 'enabled') == false
  configure({ enabled = enabled })
  vim.notify(enabled and 'spelt is on' or 'spelt is off')
end

--- Runs `spelt install-model`, and then turns deep checking on until Neovim ends.
---@param folder string? a copy of the model, in place of a download
function M.install_model(folder)
  local cmd = vim.lsp.config.spelt.cmd
  local command = { type(cmd) == 'table' and cmd[1] or 'spelt', 'install-model', folder and '--from', folder }
  local said, last_line = '', ''
  local function show(_, text)
    said = said .. (text or '')
    last_line = vim.trim(said):match('[^\n]*$')
    vim.schedule(function()
      vim.api.nvim_echo({ { 'spelt: ' .. last_line } }, false, {})
    end)
  end
  local function finish(result)
    if result.code ~= 0 then
      return vim.notify('spelt: the model was not installed: ' .. last_line, vim.log.levels.ERROR)
    end
    configure({ deep = true })
    vim.notify("spelt: the model is installed. Set `deep = true` in spelt's settings to keep using it")
  end
  vim.system(command, { text = true, stderr = show }, vim.schedule_wrap(finish))
end

return M

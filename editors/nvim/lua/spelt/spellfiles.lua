-- Names the user's own spellfiles to the server, which reads and follows them.
local M = {}

--- The files that `zg` writes to in a buffer, whether or not they exist yet.
---@param buffer integer
---@return string[]
local function of_buffer(buffer)
  local named = vim.bo[buffer].spellfile
  if named ~= '' then
    return vim.tbl_map(function(name)
      return vim.fn.fnamemodify((name:gsub('\\,', ',')), ':p')
    end, vim.fn.split(named, [[\\\@<!,]]))
  end
  local name = 'spell/' .. (vim.bo[buffer].spelllang:match('^%a+') or 'en') .. '.utf-8.add'
  return vim.list_extend({
    vim.fs.joinpath(vim.fn.stdpath('config'), name),
    vim.fs.joinpath(vim.fn.stdpath('data'), 'site', name),
  }, vim.api.nvim_get_runtime_file(name, true))
end

--- Adds a buffer's spellfiles to a client's settings, and returns whether any was new.
---@param settings table
---@param buffer integer
---@return boolean
function M.add(settings, buffer)
  local key = settings.spelt.wordFiles and 'wordFiles' or 'word-files'
  local files = settings.spelt[key] or {}
  local before = #files
  for _, file in ipairs(of_buffer(buffer)) do
    if not vim.list_contains(files, file) then
      table.insert(files, file)
    end
  end
  settings.spelt[key] = files
  return #files > before
end

--- Tells a running server of a buffer's spellfiles.
---@param client vim.lsp.Client
---@param buffer integer
function M.send(client, buffer)
  if client.settings.spelt and M.add(client.settings, buffer) then
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
end

return M

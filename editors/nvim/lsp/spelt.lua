-- The configuration behind vim.lsp.enable('spelt'). With no `filetypes`, it attaches to every file.
local spelt = require('spelt')

local markers = { ['spelt.toml'] = true, ['.git'] = true, ['.hg'] = true, ['.jj'] = true, ['.svn'] = true }

---@type vim.lsp.Config
return {
  cmd = { 'spelt', 'lsp' },
  root_dir = function(buffer, start)
    -- Neovim gives all unnamed buffers one URI, so their diagnostics cannot be told apart.
    local name = vim.api.nvim_buf_get_name(buffer)
    if name ~= '' and vim.startswith(vim.uri_from_bufnr(buffer), 'file:') then
      start(vim.fs.root(buffer, function(entry)
        return markers[entry] == true
      end))
    end
  end,
  before_init = function(params, config)
    config.settings = config.settings or {}
    params.initializationOptions = spelt.settings(config)
  end,
}

-- The configuration behind vim.lsp.enable('spelt'). With no `filetypes`, it attaches to every file.
local spellfiles = require('spelt.spellfiles')

---@type vim.lsp.Config
return {
  cmd = { 'spelt', 'lsp' },
  root_dir = require('spelt').find_root,
  settings = { spelt = vim.empty_dict() },
  before_init = function(params, config)
    spellfiles.add(config.settings, 0)
    params.initializationOptions = config.settings
  end,
}

-- Plugin managers put the repository's root on the runtime path, and the plugin is in editors/nvim.
if vim.fn.has('nvim-0.11') == 0 then
  return
end

local plugin = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h') .. '/editors/nvim'
vim.opt.runtimepath:append(plugin)
dofile(plugin .. '/plugin/spelt.lua')
if not vim.uv.fs_stat(plugin .. '/doc/tags') then
  -- A plugin folder may be read-only.
  pcall(vim.cmd.helptags, vim.fn.fnameescape(plugin .. '/doc'))
end
vim.lsp.enable('spelt')

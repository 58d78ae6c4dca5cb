-- Run by test.sh with guide.md open, in a Neovim whose init.lua is the one line that installs the plugin.
local works, fault = pcall(function()
  local is_marked = vim.wait(60000, function()
    return #vim.diagnostic.get(0, { severity = vim.diagnostic.severity.INFO }) == 2
  end, 20)
  assert(is_marked, 'no findings were shown')
  assert(vim.fn.exists(':SpeltQuickfix') == 2, 'the commands are missing')
  vim.cmd.help('spelt')
end)
io.stdout:write(works and 'ok: installed with one line' or fault, '\n')
vim.cmd.cquit({ count = works and 0 or 1 })

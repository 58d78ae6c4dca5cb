if vim.fn.has('nvim-0.11') == 0 then
  return
end

vim.api.nvim_create_user_command('SpeltQuickfix', function()
  require('spelt').quickfix()
end, { desc = "Fill the quickfix list with the workspace's spelling findings" })

vim.api.nvim_create_user_command('SpeltRecheck', function()
  require('spelt').execute('spelt.rescan')
end, { desc = 'Read settings and changed files again' })

vim.api.nvim_create_user_command('SpeltToggle', function()
  require('spelt').toggle()
end, { desc = 'Turn spelt off, or on again' })

vim.api.nvim_create_user_command('SpeltInstallModel', function(command)
  require('spelt').install_model(command.fargs[1])
end, { nargs = '?', complete = 'dir', desc = 'Install the model for deep checking' })

local group = vim.api.nvim_create_augroup('spelt', {})

vim.api.nvim_create_autocmd({ 'BufReadPost', 'BufNewFile', 'BufWritePost' }, {
  group = group,
  callback = vim.schedule_wrap(function(event)
    require('spelt').attach(event.buf)
  end),
})

local function send_spellfiles(buffer)
  for _, client in ipairs(require('spelt').clients(buffer)) do
    require('spelt.spellfiles').send(client, buffer)
  end
end

vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    send_spellfiles(event.buf)
    if #require('spelt').clients(event.buf) > 0 then
      require('spelt.keys').map(event.buf)
    end
  end,
})

vim.api.nvim_create_autocmd('OptionSet', {
  group = group,
  pattern = 'spellfile',
  callback = function()
    send_spellfiles(vim.api.nvim_get_current_buf())
  end,
})

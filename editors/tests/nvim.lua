-- Run by test.sh, in a copy of project/, with the plugin on the runtimepath and vim.lsp.enable('spelt').

local function expect(what, actual, expected)
  local arrived = vim.wait(60000, function()
    return vim.deep_equal(actual(), expected)
  end, 20)
  assert(arrived, ('%s: expected %s, got %s'):format(what, vim.inspect(expected), vim.inspect(actual())))
  io.stdout:write('ok: ', what, '\n')
end

--- "file word" for each finding in every buffer, loaded or not.
local function findings()
  local found = {}
  for _, diagnostic in ipairs(vim.diagnostic.get(nil, { severity = vim.diagnostic.severity.INFO })) do
    local file = vim.fs.basename(vim.api.nvim_buf_get_name(diagnostic.bufnr))
    table.insert(found, file .. ' ' .. diagnostic.message:match('"(%a+)"'))
  end
  table.sort(found)
  return found
end

local function underlined()
  local words = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true, type = 'highlight' })) do
    if mark[4].hl_group == 'DiagnosticUnderlineInfo' then
      table.insert(words, vim.fn.getline(mark[2] + 1):sub(mark[3] + 1, mark[4].end_col))
    end
  end
  return words
end

local function act(word, title)
  assert(vim.fn.search(word, 'cw') > 0, word)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title == title
    end,
  })
end

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
end

local function has(needle)
  return function()
    return text():find(needle, 1, true) ~= nil
  end
end

local function run()
  vim.cmd.edit('guide.md')
  expect('underlines', underlined, { 'recieve', 'seperate' })
  local all = { 'guide.md recieve', 'guide.md seperate', 'unopened.md definately', 'unopened.md seperate' }
  expect('findings in a file never opened', findings, all)

  vim.cmd.SpeltQuickfix()
  expect('the quickfix list', function()
    return #vim.fn.getqflist()
  end, 4)
  vim.cmd.cclose()

  act('recieve', 'Change "recieve" to "receive"')
  expect('a quick fix', has('We receive the reply'), true)
  expect('its underline goes', underlined, { 'seperate' })

  act('seperate', 'Add "seperate" to workspace dictionary')
  expect('an added word clears everywhere', findings, { 'unopened.md definately' })
  assert(vim.deep_equal(vim.fn.readfile('.spelt-words.txt'), { 'seperate' }))

  vim.cmd.SpeltToggle()
  expect('turned off', findings, {})
  vim.cmd.SpeltToggle()
  expect('turned on again', findings, { 'unopened.md definately' })

  vim.fn.append('$', { '', 'The limit is a treshold for the queue.' })
  expect('a word to add', underlined, { 'treshold' })
  assert(vim.fn.search('treshold', 'cw') > 0)
  vim.cmd.normal('zg')
  expect("zg without 'spell'", underlined, {})
  assert(vim.deep_equal(vim.fn.readfile('../.config/spelt/words.txt'), { 'treshold' }))
  vim.cmd.normal('zug')
  expect('zug', underlined, { 'treshold' })
  vim.fn.deletebufline('%', '$')

  local said
  vim.notify = function(message)
    said = message
  end
  vim.cmd.SpeltInstallModel('docs')
  expect('a folder that holds no model', function()
    return (said or ''):match('the model was not installed: .') ~= nil
  end, true)

  vim.fn.append('$', { '', '😀 It is neccessary to wait.' })
  expect('typing after a wide character', underlined, { 'neccessary' })
  vim.wo.spell = true
  assert(vim.fn.search('neccessary', 'cw') > 0)
  vim.cmd('silent normal zg')
  expect("a word added to Neovim's own spellfile", underlined, {})
  vim.fn.writefile({ 'definately' }, '../mine.utf-8.add')
  vim.bo.spellfile = '../mine.utf-8.add'
  expect("a word in a 'spellfile' that is set later", findings, {})

  vim.fn.writefile({ 'The error occured twice.' }, 'docs/plain')
  expect('a file that another program writes', findings, { 'plain occured' })
  vim.cmd('hide edit docs/plain')
  vim.fn.append('$', 'We begin tommorow at noon.')
  expect('a file with no filetype', underlined, { 'occured', 'tommorow' })

  vim.fn.writefile({ 'def recieve_reply(socket):', '    return socket' }, 'src/reply.py')
  vim.fn.writefile({ '\u{feff}recieve_reply(1)\r', 'recieve_reply(2)\r' }, 'src/main.py')
  vim.cmd('hide edit src/reply.py')
  expect('an identifier', underlined, { 'recieve' })
  require('spelt').clients()[1]:request_sync('spelt/status', nil, 60000)
  act('recieve', 'Change "recieve_reply" to "receive_reply" in 2 files (3 places)')
  expect('a replacement in a file with a byte order mark and CRLF', function()
    vim.cmd('silent wall')
    return vim.fn.readblob('src/main.py')
  end, '\u{feff}receive_reply(1)\r\nreceive_reply(2)\r\n')

  vim.cmd('silent checkhealth spelt')
  expect('the health report', has('project: 6 files'), true)
  assert(not text():find('ERROR') and not text():find('WARNING'), text())
end

vim.schedule(function()
  local passed, failure = xpcall(run, debug.traceback)
  io.stderr:write(passed and '' or failure .. '\n')
  vim.cmd(passed and 'qall!' or 'cquit!')
end)

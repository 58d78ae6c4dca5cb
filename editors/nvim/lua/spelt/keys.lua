-- Makes `zg` and `zug` work in buffers where Neovim's own spell checker has not been set up.
local M = {}

local function add_word()
  vim.lsp.buf.code_action({
    apply = true,
    context = { only = { 'quickfix' }, diagnostics = {} },
    filter = function(action)
      return type(action.command) == 'table' and action.command.command == 'spelt.addToUser'
    end,
  })
end

local function remove_word()
  require('spelt').execute('spelt.removeFromUser', { vim.fn.expand('<cword>') })
end

--- Maps the keys in a buffer, unless the user has mapped them.
---@param buffer integer
function M.map(buffer)
  for keys, run in pairs({ zg = add_word, zug = remove_word }) do
    local is_free = vim.api.nvim_buf_call(buffer, function()
      return vim.fn.maparg(keys, 'n') == ''
    end)
    if is_free then
      vim.keymap.set('n', keys, function()
        if vim.wo.spell or vim.bo.spellfile ~= '' then
          return keys
        end
        vim.schedule(run)
        return ''
      end, { buffer = buffer, expr = true, desc = 'Add a word to the dictionary, or take it back' })
    end
  end
end

return M

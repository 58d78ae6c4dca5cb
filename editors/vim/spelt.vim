" For ALE. Add a file type to the list to check it.
for s:filetype in ['markdown', 'text', 'rst', 'tex', 'gitcommit', 'python', 'c']
  call ale#linter#Define(s:filetype, {
  \ 'name': 'spelt',
  \ 'lsp': 'stdio',
  \ 'executable': 'spelt',
  \ 'command': '%e lsp',
  \ 'project_root': {_ -> getcwd()},
  \ })
endfor

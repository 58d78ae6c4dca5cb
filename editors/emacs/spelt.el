;; -*- lexical-binding: t -*-
(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '(text-mode "spelt" "lsp")))
(add-hook 'text-mode-hook #'eglot-ensure)

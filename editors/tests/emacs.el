;; Run by test.sh, in a copy of project/.  -*- lexical-binding: t -*-
(require 'eglot)

(defun expect (what test)
  (with-timeout (60 (error "Never happened: %s" what))
    (while (not (funcall test))
      (accept-process-output nil 0.05)))
  (message "ok: %s" what))

(defun marked ()
  (flymake-start)
  (sort (mapcar (lambda (found) (buffer-substring-no-properties (flymake-diagnostic-beg found) (flymake-diagnostic-end found)))
                (flymake-diagnostics))
        #'string<))

(defun act (word title)
  (goto-char (point-min))
  (search-forward word)
  (let ((completing-read-function (lambda (&rest _) title))
        (last-nonmenu-event t))
    (call-interactively #'eglot-code-actions))
  (eglot--signal-textDocument/didChange))

(add-to-list 'auto-mode-alist '("\\.md\\'" . text-mode))
(find-file "guide.md")
;; Batch mode has no command loop to do this.
(run-hooks 'post-command-hook)
(expect "underlines" (lambda () (equal (marked) '("recieve" "seperate"))))
(act "recieve" "Change \"recieve\" to \"receive\"")
(expect "a quick fix" (lambda () (and (string-search "We receive the" (buffer-string)) (equal (marked) '("seperate")))))
(act "seperate" "Add \"seperate\" to workspace dictionary")
(expect "an added word" (lambda () (and (file-exists-p ".spelt-words.txt") (null (marked)))))

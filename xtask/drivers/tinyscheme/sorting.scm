; Sorts numbers into a tree of pairs and spells them out: the collector and strings.
(define (insert tree n)
  (cond ((null? tree) (list n '() '()))
        ((< n (car tree)) (list (car tree) (insert (cadr tree) n) (caddr tree)))
        (else (list (car tree) (cadr tree) (insert (caddr tree) n)))))

(define (spell tree)
  (if (null? tree)
      ""
      (string-append (spell (cadr tree)) (number->string (car tree)) " " (spell (caddr tree)))))

(define (grow tree seed count)
  (if (= count 0)
      tree
      (grow (insert tree seed) (modulo (* seed 48271) 1000003) (- count 1))))

(display (spell (grow '() 1 3000)))
(newline)

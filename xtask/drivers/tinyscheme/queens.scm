; Counts the ways to place queens: calls, arithmetic and short lists.
(define (safe? row distance placed)
  (or (null? placed)
      (and (not (= (car placed) row))
           (not (= (abs (- (car placed) row)) distance))
           (safe? row (+ distance 1) (cdr placed)))))

(define (queens size placed)
  (if (= (length placed) size)
      1
      (let try ((row 0) (found 0))
        (cond ((= row size) found)
              ((safe? row 1 placed) (try (+ row 1) (+ found (queens size (cons row placed)))))
              (else (try (+ row 1) found))))))

(display (queens 8 '()))
(newline)

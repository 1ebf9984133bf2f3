; How far the 48K's shallow searches may be out, in half discs.

        include "../engine.inc"

search_futility_margin equ -4           ; and three more for each ply to go

        section search_probcut, uncontended

; For each depth from 2: the margin, and the depth of the shallow search. That keeps the depth's
; parity, so the indices need not switch sides.
search_probcut:
        db      8, 0, 7, 1, 10, 0, 10, 1, 10, 2, 11, 3, 9, 4, 9, 5, 11, 4, 11, 5, 11, 6, 11, 7
        db      12, 6, 12, 7, 12, 8, 12, 9, 13, 8, 13, 9, 13, 10, 13, 11, 13, 12, 13, 13, 13, 14
        assert  $ - search_probcut == 2 * (SEARCH_MAX_DEPTH - 1)

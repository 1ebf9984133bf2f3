; What a caller of the Reversi engine needs to know. The variables and entry points
; are in interface.asm.

; Contents of engine_board, and values of engine_side.
EMPTY           equ     0
BLACK           equ     1
WHITE           equ     2

; Moves other than a square, which is 0 for a1, 1 for b1 ... 63 for h8.
MOVE_PASS       equ     64
MOVE_NONE       equ     65              ; the game is over

; Masks for engine_options.
OPTION_CLASSIC  equ     1               ; the first moves fill the centre
OPTION_BOOK     equ     2
OPTION_ANALYSE  equ     4               ; search even a forced move, for its score

; Values of engine_level, from 0. An unknown level counts as the highest.
LEVEL_HIGHEST   equ     10
LEVEL_TIMED     equ     11              ; this and the next three: full strength in 2, 5, 10 and 20 s
LEVEL_COUNT     equ     15

; Values of engine_verdict: how far engine_score can be trusted.
VERDICT_ESTIMATE equ    0
VERDICT_OUTCOME equ     1               ; its sign is proved
VERDICT_EXACT   equ     2
VERDICT_BOOK    equ     3               ; not searched
VERDICT_FORCED  equ     4               ; not searched

SCORE_PER_DISC  equ     4
SCORE_NONE      equ     0x8000          ; in engine_scores: not a legal move

; Time is counted as work done, in units of about 32 T-states, so that the reference engine can
; stop at the same node. These are the costs in work.rs.

WORK_STEP       equ     41              ; a scout's step made, and its node opened
WORK_JUMP       equ     58              ; likewise a jump,
WORK_HOP_AGAIN  equ     18              ; and each further hop of it
WORK_BACKWARD   equ     8               ; looking for backward jumps too
WORK_REFUSED    equ     12              ; one of those that only a man could make
WORK_EVALUATE   equ     13
WORK_PATTERNS   equ     39              ; in place of that, on the 128K
WORK_BRANCH     equ     16              ; a scout that searches steps
WORK_STORE_POSITION equ     11
WORK_PROBE      equ     32              ; a look in the table, and a store
WORK_STEPS      equ     20              ; a list of steps, plus 2 for each one considered
WORK_RETREATS   equ     12              ; and the backward steps as well
WORK_PICK       equ     5               ; plus 2 for each step to pick from
WORK_HALVE      equ     250
WORK_REPETITION equ     6               ; plus 3/8 for each quiet half move
WORK_PV_NODE    equ     100
WORK_NULL_WINDOW equ     28             ; a PV node has a step scouted
WORK_MAKE       equ     38              ; a recorded move made and taken back,
WORK_CAPTURE    equ     8               ; and each piece that it takes
WORK_VICTIM     equ     14              ; in listing jumps: a piece that might be jumped,
WORK_HOP        equ     14              ; a hop,
WORK_RECORD     equ     12              ; and a record, plus 1 for each capture

WORK_TICK       equ     40              ; in 256 units: about a tenth of a second
WORK_CROWD      equ     28              ; pieces plus kings: more than a game will have

; Masks for the count of 256 units, at whose zeros the search may pause.
PAUSE_NEVER     equ     0xFF
PAUSE_EACH_FRAME equ    7

        struct  LevelLimits
ticks           dw
depth           db
noise           db                      ; a mask for the random bonus of each move at the root
        ends

; Count work. This may call the hook, or end the search and never come back.
; uses: af
work_spend macro units
        ld      a, (work_units)
        add     a, units
        ld      (work_units), a
        call    c, work_carry
        endm

; Likewise for the units in a.
; uses: af, hl
work_spend_a macro
        ld      hl, work_units
        add     a, (hl)
        ld      (hl), a
        call    c, work_carry
        endm

; Time is counted in work done, so that the reference engine stops at the very same node.
; iy holds the work since the last tick, in units of 32 T-states. work.rs explains each price.

WORK_TRY_SQUARE equ     9
WORK_SKIP       equ     4
WORK_MOVE       equ     13
WORK_SHALLOW_MOVE equ     19
WORK_MOVE_OF_TWO equ    12
WORK_LAST_PLY   equ     14
WORK_PROBCUT    equ     30
WORK_SEARCH_LIST equ    20
WORK_SEARCH_MOVE equ    9
WORK_NO_MOVE    equ     48
WORK_SORT       equ     22
WORK_SORT_MOVE  equ     11
WORK_COUNT_FLIPS equ    12
WORK_SOLVE_SQUARE equ   13
WORK_SHALLOW_START equ     150
WORK_TABLE_CLEAR equ    720
WORK_TABLE_READ equ     34
WORK_TABLE_WRITE equ    38
WORK_HASH_MOVE  equ     36
WORK_HAND_DOWN  equ     14
WORK_SEARCH_READ equ    22
WORK_SEARCH_WRITE equ   16

; The prices that depend on the edition's patterns.
        ifdef   EDITION_128
WORK_LEAF       equ     54
WORK_LEAF_FLIP  equ     11
WORK_PATTERN_MOVE equ   15
WORK_PATTERN_FLIP equ   7
WORK_EVALUATE   equ     36
WORK_SWITCH_SIDES equ   72
        else
WORK_LEAF       equ     48
WORK_LEAF_FLIP  equ     10
WORK_PATTERN_MOVE equ   14
WORK_PATTERN_FLIP equ   6
WORK_EVALUATE   equ     32
WORK_SWITCH_SIDES equ   108
        endif

WORK_PER_TICK   equ     2048            ; about a fiftieth of a second
HOOK_TICKS      equ     4

; Uses f and the register pair.
charge  macro   pair, work
        ld      pair, work
        add     iy, pair
        endm

; A safe point: may call the hook, or abandon the search. Uses af.
check_time macro
        ld      a, iyh
        cp      high(WORK_PER_TICK)
        call    nc, work_tick
        endm

; What each level may spend, and how the lowest hold back. levels.rs has the same table.

        include "engine.inc"

FULL            equ     SEARCH_MAX_DEPTH

level   macro   ticks_per_step, steps, depth, noise, solve_empties
        dw      ticks_per_step
        db      steps, depth, noise, solve_empties
        endm

        section level_limits

level_limits:
        level   1, 8, 1, 127, 11
        level   1, 19, 1, 63, 12
        level   1, 42, 1, 31, 13
        level   1, 110, 2, 15, 14
        level   2, 140, 4, 1, 15
        level   3, 225, FULL, 0, 16
        level   14, 242, FULL, 0, 17
        level   41, 248, FULL, 0, 18
        level   122, 250, FULL, 0, 20
        level   325, 250, FULL, 0, 21
level_top:
        level   975, 250, FULL, 0, 22

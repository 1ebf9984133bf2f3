; What each level may spend, and how the lowest hold back. levels.rs has the same table.
; weights.asm includes it, since each level lies in the spare bytes of one of the weights' pages.

FULL            equ     SEARCH_MAX_DEPTH

level   macro   ticks_per_step, steps, depth, noise, solve_empties
        assert  ticks_per_step % HOOK_TICKS == 0, "or the hook would be called unevenly"
        ds      LEVEL_COLUMN
        dw      ticks_per_step
        db      steps, depth, noise, solve_empties
        ds      256 - LEVEL_COLUMN - LEVEL
        endm

        level   4, 8, 1, 95, 11
        level   4, 19, 1, 19, 12
        level   4, 42, 2, 15, 13
        level   4, 110, 4, 7, 14
        level   8, 140, 7, 3, 15
        level   12, 225, FULL, 0, 16
        level   56, 242, FULL, 0, 17
        level   164, 248, FULL, 0, 18
        level   488, 250, FULL, 0, 20
        level   1300, 250, FULL, 0, 21
        level   3900, 250, FULL, 0, 22
        assert  $ - weights == LEVEL_TIMED * 256
        level   4, 19, FULL, 0, 12
        level   4, 54, FULL, 0, 13
        level   4, 110, FULL, 0, 14
        level   4, 222, FULL, 0, 15
        assert  $ - weights == LEVEL_COUNT * 256

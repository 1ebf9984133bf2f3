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

        level   4, 8, 1, 79, 10
        level   4, 19, 1, 15, 11
        level   4, 42, 2, 7, 12
        ifdef   EDITION_128             ; its level 5 is stronger, so these two must be
        level   4, 110, 4, 1, 13
        level   8, 140, 8, 3, 14
        else
        level   4, 110, 4, 3, 13
        level   8, 140, 7, 1, 14
        endif
        level   12, 236, FULL, 0, 15
        level   60, 237, FULL, 0, 16
        level   176, 242, FULL, 0, 17
        level   512, 250, FULL, 0, 19
        level   1364, 250, FULL, 0, 20
        level   4096, 250, FULL, 0, 21
        assert  $ - weights == LEVEL_TIMED * 256
        level   4, 19, FULL, 0, 11
        level   4, 54, FULL, 0, 12
        level   4, 115, FULL, 0, 13
        level   4, 233, FULL, 0, 14
        assert  $ - weights == LEVEL_COUNT * 256

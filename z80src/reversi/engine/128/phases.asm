; The 128K's weights for the opening and the midgame. Each set lies in a bank of its own, at the
; same address as the general weights, and is paged in for the length of a search.

        include "../engine.inc"
        include "../patterns.inc"

OPENING_BANK    equ     3
MIDGAME_BANK    equ     4
OPENING_EMPTIES equ     42              ; the fewest at the root for each set
MIDGAME_EMPTIES equ     27

phase_weights macro name, number, file
        section name, bank number, at WEIGHTS_ADDRESS

        ds      WEIGHT_PAGES * 256 - (name##_end - name)
name:   incbin  file, 1
name##_end:
        endm

        phase_weights phases_opening, OPENING_BANK, "../../data/opening.bin"
        phase_weights phases_midgame, MIDGAME_BANK, "../../data/midgame.bin"

        section phases_variables, uninit

phases_bank:    ds      1               ; of the search in hand

        section phases

; uses: all
phases_unpack:
        ld      a, OPENING_BANK
        ld      hl, far(phases_opening)
        call    .unpack
        ld      a, MIDGAME_BANK
        ld      hl, far(phases_midgame)
.unpack:
        call    bank_select
        call    weights_unpack
        ; falls through

; Page the general weights back in.
; uses: af
phases_leave:
        ld      a, ENGINE_BANK
        jp      bank_select

; Page in the weights for the root. The levels that hold back play alike in both editions.
; uses: af
phases_select:
        ld      a, (root_level + LEVEL.depth)
        cp      SEARCH_MAX_DEPTH
        jr      nz, .general
        ld      a, (grid_empties)
        cp      MIDGAME_EMPTIES
        jr      c, .general
        cp      OPENING_EMPTIES
        ld      a, MIDGAME_BANK
        jr      c, .chosen
        ld      a, OPENING_BANK
        jr      .chosen
.general:
        ld      a, ENGINE_BANK
.chosen:
        ld      (phases_bank), a
        ; falls through

; Page them in again for a search that was paused.
; uses: af
phases_resume:
        ld      a, (phases_bank)
        jp      bank_select

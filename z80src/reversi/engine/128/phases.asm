; The 128K's weights for the opening and the endgame. Each set lies in a bank of its own, at the
; same address as the midgame's, and is paged in for the length of a search.

        include "../engine.inc"
        include "../patterns.inc"

OPENING_EMPTIES equ     42              ; the fewest at the root for those weights
MIDGAME_EMPTIES equ     27

phase_weights macro name, number, file
        section name, bank number, at WEIGHTS_ADDRESS

        ds      WEIGHT_PAGES * 256 - (name##_end - name)
name:   incbin  file, 1
name##_end:
        endm

        phase_weights phases_opening, OPENING_BANK, "../../data/opening.bin"
        phase_weights phases_endgame, ENDGAME_BANK, "../../data/endgame.bin"

        section phases_variables, uninit

phases_bank:    ds      1               ; of the search in hand

        section phases

; uses: all
phases_unpack:
        ld      a, OPENING_BANK
        ld      hl, far(phases_opening)
        call    .unpack
        ld      a, ENDGAME_BANK
        ld      hl, far(phases_endgame)
.unpack:
        call    bank_select
        call    weights_unpack
        ; falls through

; Page the midgame's weights back in.
; uses: af
phases_leave:
        ld      a, ENGINE_BANK
        jp      bank_select

; Page in the weights for the root.
; uses: af
phases_select:
        ld      a, (grid_empties)
        cp      OPENING_EMPTIES
        jr      nc, .opening
        cp      MIDGAME_EMPTIES
        ld      a, ENGINE_BANK
        jr      nc, .chosen
        ld      a, ENDGAME_BANK
        jr      .chosen
.opening:
        ld      a, OPENING_BANK
.chosen:
        ld      (phases_bank), a
        ; falls through

; Page them in again for a search that was paused, or after a look in another bank.
; uses: af
phases_resume:
        ld      a, (phases_bank)
        jp      bank_select

; The 128K's formation: a weight for how both sides stand in each of eight regions, and one for having
; the move. patterns.rs describes the regions, their strips and the table, which has a bank to itself.

        include "../engine.inc"
        include "lib/memory.inc"

PATTERN_BANK    equ     4
PAGING_PORT     equ     0x7FFD
PAGING_ROM      equ     0x10            ; the one that the game keeps paged in

CLASSES         equ     60
HOME_STRIPS     equ     4               ; of each side
MIDDLE_STRIPS   equ     2
RED_HOME_ROWS   equ     %00001111
MIDDLE_ROWS     equ     %00111100

        section engine_weights

eval_weights:
        incbin  "../../data/weights-128.bin", 1, 4 * PhaseWeights

        section engine_patterns, bank PATTERN_BANK, align 256

formation_table:
        incbin  "../../data/weights-128.bin", 1 + 4 * PhaseWeights
        assert  $ - formation_table == 256 * (CLASSES + 4)

TABLE_PAGE      equ     high(far(formation_table))
CLASS_PAGE      equ     TABLE_PAGE + CLASSES    ; Red's home strips, White's, then the middle ones

        section engine_variables, uncontended, uninit

; The classes of each side's strips, from its own left. Two that are neighbours make a region.
formation_red:  ds      HOME_STRIPS + MIDDLE_STRIPS
formation_white: ds     HOME_STRIPS + MIDDLE_STRIPS

; Find the classes of a lane's strips.
; in:   e = Red's byte of it, d = White's
lane_classes macro lane
        ld      a, d
        rept    4
        rrca
        endr
        xor     e
        ld      d, a                    ; masking this and xoring with e merges the two
        and     low(~RED_HOME_ROWS)
        xor     e
        ld      l, a
        ld      h, CLASS_PAGE
        ld      a, (hl)
        ld      (formation_red + lane), a
        ld      a, l
        xor     d
        ld      l, a
        inc     h
        ld      a, (hl)
        ld      (formation_white + 3 - lane), a
        ld      a, d
        and     low(~MIDDLE_ROWS)
        xor     e
        ld      l, a
        if      lane < MIDDLE_STRIPS
        inc     h
        ld      a, (hl)
        ld      (formation_red + HOME_STRIPS + lane), a
        else
        ld      h, CLASS_PAGE + 3
        ld      a, (hl)
        ld      (formation_white + HOME_STRIPS + 3 - lane), a
        endif
        endm

; Point hl at a region's weight.
; in:   d = TABLE_PAGE
region_weight macro classes, region
        ld      hl, (classes)
        ld      e, CLASSES * region
        add     hl, de
        endm

; out:  a = the sum of a side's weights, which cannot overflow
side_worth macro classes
        ld      hl, (classes)           ; the first region's weights begin each page
        ld      a, h
        add     a, d
        ld      h, a
        ld      a, (hl)
        region_weight classes + 1, 1
        add     a, (hl)
        region_weight classes + 2, 2
        add     a, (hl)
        region_weight classes + HOME_STRIPS, 3
        add     a, (hl)
        endm

        section engine_code, uncontended

; The table hides the grid, so the lanes wait on the stack. The interrupt needs neither bank.
; out:  a = the formation's worth to the side to move
; uses: f, bc, de, hl
eval_formation:
        work_spend WORK_PATTERNS
        irp     lane, 3, 2, 1
        ld      hl, (grid_lanes + 2 * lane)
        push    hl
        endr
        ld      de, (grid_lanes)
        ld      bc, PAGING_PORT
        ld      a, PAGING_ROM | PATTERN_BANK
        out     (c), a
        lane_classes 0
        irp     number, 1, 2, 3
        pop     de
        lane_classes number
        endr
        ld      d, TABLE_PAGE
        side_worth formation_white
        push    af
        side_worth formation_red
        pop     de                      ; a = Red's worth, d = White's
        ld      e, PAGING_ROM | ENGINE_BANK
        out     (c), e
        exx
        bit     0, c
        exx
        jr      nz, .lead
        ld      e, a
        ld      a, d
        ld      d, e
.lead:  sub     d
        call    pe, .saturate
        ld      hl, eval_turn
        add     a, (hl)
        ret     po
.saturate:                              ; an overflow leaves the wrong sign
        rla
        sbc     a, a
        xor     0x80
        ret

; One table serves every phase.
eval_prepare_formation:
        ret

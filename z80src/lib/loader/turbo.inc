; Reads blocks of the ROM's shape at over three times its speed. It times the tape by counting
; passes of a loop, so it must run in uncontended memory.
;
; A bit is judged by its two pulses together, which cancels a lopsided signal. The limit lies
; midway between a 0 and a 1, so the tape may run well over 5% fast or slow.

TURBO_QUICK_PASS equ    43              ; T-states a pass, which the ULA can stretch to 48
TURBO_PASS      equ     TURBO_QUICK_PASS + 2    ; on average
TURBO_JUMP_TAKEN equ    5               ; what a jr costs more when it jumps
TURBO_FIXED     equ     150             ; T-states of each bit that are not counted as passes
TURBO_BYTE_PASSES equ   2               ; passes lost while a byte is stored

TURBO_BIT_LIMIT equ     (TURBO_ZERO + TURBO_ONE - TURBO_FIXED) / TURBO_PASS - 1
TURBO_PILOT_LOW equ     (2 * TURBO_PILOT * 7 / 10 - TURBO_FIXED) / TURBO_PASS
TURBO_PILOT_HIGH equ    (2 * TURBO_PILOT * 14 / 10 - TURBO_FIXED) / TURBO_PASS
TURBO_SYNC_LIMIT equ    (TURBO_PILOT + TURBO_ZERO - TURBO_FIXED) / 2 / TURBO_PASS

TURBO_RED       equ     2               ; each edge complements the border: red and cyan,
TURBO_TO_BLUE   equ     3               ; and after this is XORed in, blue and yellow
TURBO_COLOURS   equ     7

; Load a block. Its flag and parity bytes are stored too, either side of it.
; in:   ix = address, de = length
; out:  carry = loaded with good parity; no carry after BREAK or if the signal stops
; uses: af, bc, de, hl, ix
turbo_load:
        dec     ix
        inc     de
        inc     de
        ld      c, ULA_MIC | TURBO_RED
.search:
        ld      h, 0                    ; wants 256 good cycles running
.pilot: ld      a, SPACE_ROW
        in      a, (ULA_PORT)
        rra
        ret     nc
        ld      b, 0
        call    turbo_edge
        call    turbo_edge
        ld      a, b
        sub     TURBO_PILOT_LOW
        cp      TURBO_PILOT_HIGH - TURBO_PILOT_LOW
        jr      nc, .search
        inc     h
        jr      nz, .pilot              ; h = 0 is also where the parity starts

.sync:  ld      b, h
        call    turbo_edge
        jr      z, .search
        ld      a, b
        cp      TURBO_SYNC_LIMIT
        jr      nc, .sync
        call    turbo_edge
        ld      a, c
        xor     TURBO_TO_BLUE
        ld      c, a

.byte:  ld      b, TURBO_BYTE_PASSES
        ld      a, SPACE_ROW
        in      a, (ULA_PORT)
        rra
        ret     nc
        ld      l, 1                    ; reaches carry with the eighth bit
.bit:   call    turbo_edge
        call    turbo_edge
        ret     z
        ld      a, TURBO_BIT_LIMIT
        cp      b
        rl      l
        ld      b, 0
        jr      nc, .bit
        ld      (ix), l
        inc     ix
        ld      a, h
        xor     l
        ld      h, a
        dec     de
        ld      a, d
        or      e
        jr      nz, .byte
        ld      a, h
        cp      1
        ret

; Wait for the signal to change.
; in:   b = passes so far, c = the last level (in the EAR bit) and what to send to the ULA
; out:  b and c updated, no carry; z if b overflowed first
; uses: a
turbo_edge:
        inc     b
        ret     z
        in      a, (ULA_PORT)           ; a picks keyboard rows, which do not affect EAR
        xor     c
        and     ULA_EAR
        jr      z, turbo_edge
        assert  tstates(turbo_edge, $) + TURBO_JUMP_TAKEN == TURBO_QUICK_PASS
        ld      a, c
        xor     ULA_EAR | TURBO_COLOURS ; never zero: the MIC bit stays set
        ld      c, a
        out     (ULA_PORT), a
        ret

; The transposition table: pairs of entries, one for the deepest search and one for the latest.
; An entry says that a position's score does, or does not, reach a bound.
;
; Its fields lie a page apart: two of lock, 2 * depth + reached, the best code, two of bound.

        include "engine.inc"

AES_POLYNOMIAL  equ     0x1B
CLEAR_PAGES     equ     32              ; so many are cleared in about a frame

        section engine_code, uncontended

; Fill hash_scramble with the powers of 3 in the field of AES, and then 0.
; uses: af, hl
hash_init:
        ld      hl, hash_scramble
        ld      a, 1
.power: ld      (hl), a
        add     a, a
        jr      nc, .doubled
        xor     AES_POLYNOMIAL
.doubled:
        xor     (hl)
        inc     l
        jr      nz, .power
        dec     l
        ld      (hl), 0
        ret

; Forget the table, the history and the killers.
; uses: af, b, hl
tt_clear:
        xor     a
        ld      hl, grid + GRID_KILLERS
        ld      b, MOST_PLY
.killer:
        ld      (hl), a
        inc     l
        djnz    .killer
        ld      hl, order_history
        ld      b, 1 + TT_PAGES
.bytes: rept    8
        ld      (hl), a
        inc     l
        endr
        jr      nz, .bytes
        inc     h
        ld      a, b
        and     CLEAR_PAGES - 1
        call    z, work_pause_if_pondering
        xor     a
        djnz    .bytes
        ret

; The node's key: Pearson's hash of the lanes, with two running sums of it for the lock. The
; lanes do not say which pieces are kings; the balance, which seeds the hash, stands in for that.
; out:  hl = the first entry of its pair, bc = the lock
; uses: af, de
tt_key:
        call    node_beta
        ld      a, l
        exx
        add     a, l
        exx
        ld      l, a
        ; falls through

; Likewise from the seed in l. The hash itself is then in l.
hash_lanes:
        exx
        ld      a, c
        exx
        and     SIDE_MASK
        ld      c, a
        ld      b, 0
        ld      h, high(hash_scramble)
        ld      de, grid_lanes
        rept    LANE_BYTES
        ld      a, (de)
        inc     e
        xor     l
        ld      l, a
        ld      l, (hl)
        ld      a, l
        add     a, c
        ld      c, a
        add     a, b
        ld      b, a
        endr
        ld      h, high(tt_entries)
        if      TT_GROUPS == 4
        bit     1, a
        jr      z, .half
        ld      h, high(tt_entries) + 2 * TT_GROUP_PAGES
.half:  rrca
        ret     nc
        ld      a, h
        add     a, TT_GROUP_PAGES
        ld      h, a
        else
        rrca
        ret     nc
        ld      h, high(tt_entries) + TT_GROUP_PAGES
        endif
        ret

; Look for a key's entry.
; in:   hl, bc = the key
; out:  z if there is one, and then a = its best code, e = 2 * depth + reached, hl = its bound
; uses: f
tt_probe:
        ld      a, (hl)
        inc     h
        cp      c
        jr      nz, .latest
        ld      a, (hl)
        cp      b
        jr      z, .found
.latest:
        ld      a, h
        add     a, TT_ENTRY_PAGES - 1
        ld      h, a
        ld      a, (hl)
        cp      c
        ret     nz
        inc     h
        ld      a, (hl)
        cp      b
        ret     nz
.found: inc     h
        ld      e, (hl)
        inc     h
        ld      b, (hl)
        inc     h
        ld      a, (hl)
        inc     h
        ld      h, (hl)
        ld      l, a
        xor     a
        ld      a, b
        ret

; Whether an entry settles a scout.
; in:   e, hl = from tt_probe
; out:  z if it does, and then carry if the score falls short of beta
; uses: af, b, de, hl
tt_cutoff:
        ld      b, e
        ld      a, e
        srl     a
        exx
        cp      b
        exx
        ret     c                       ; too shallow
        ex      de, hl
        call    node_beta
        call    score_to_tt
        rr      b
        jr      nc, .short
        ex      de, hl
        call    node_compare            ; bound >= beta
        sbc     a, a
        ret
.short: call    node_compare            ; beta >= bound
        sbc     a, a
        scf
        ret

; A proved result is stored by its distance from the node, not from the root.
; in:   hl = a bound
; out:  hl = as stored
; uses: af
score_to_tt:
        call    node_is_proved
        ret     c
        push    de
        ld      e, ixl
        ld      d, 0
        bit     7, h
        jr      nz, .loss
        add     hl, de
        pop     de
        ret
.loss:  sbc     hl, de
        pop     de
        ret

; Store what a search to the node's depth found.
; in:   hl, bc = the key, de = the bound as stored, carry if it was reached, a' = the best code
; uses: af, af', bc, hl
tt_store:
        exx
        ld      a, b
        exx
        rla
        push    de
        ld      e, a
        ld      a, (hl)
        inc     h
        cp      c
        jr      nz, .other
        ld      a, (hl)
        cp      b
        jr      z, .write
.other: inc     h
        ld      a, e
        or      1
        cp      (hl)
        dec     h
        jr      nc, .write              ; at least as deep
        ld      a, h
        add     a, TT_ENTRY_PAGES
        ld      h, a
.write: dec     h
        ld      (hl), c
        inc     h
        ld      (hl), b
        inc     h
        ld      (hl), e
        inc     h
        ex      af, af'
        ld      (hl), a
        pop     de
        inc     h
        ld      (hl), e
        inc     h
        ld      (hl), d
        ret

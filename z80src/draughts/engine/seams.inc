; Asking the lanes which pieces may be open to a jump.
;
; A seam is the pair of columns that straddles two lanes. All its left-hand neighbours are in
; one lane and all its right-hand neighbours in the next, and the three seams hold every square
; that can be jumped. The parameters of these macros are the registers that hold the two lanes.

; out:  a = the opponent's pieces in a seam
; uses: f
seam_pieces macro left_foe, right_foe
        ld      a, left_foe
        xor     right_foe
        and     LANE_EVEN_ROWS
        xor     right_foe
        endm

; out:  h = a lane's vacant squares
; uses: af
lane_vacant macro own, foe
        ld      a, own
        or      foe
        cpl
        ld      h, a
        endm

; Likewise, moved two rows back, so that they lie on the pieces that could jump to them.
lane_landings macro back, own, foe
        ld      a, own
        or      foe
        cpl
        back
        back
        ld      h, a
        endm

; The victims in one seam of forward jumps.
; in:   h = lane_landings of the left lane
; out:  a = the victims, and z if there are none; h likewise for the right lane
; uses: f, l
seam_forward macro back, ahead, left_own, left_foe, right_own, right_foe
        ld      a, h
        and     right_own
        ld      l, a
        lane_landings back, right_own, right_foe
        and     left_own
        or      l
        ahead
        ld      l, a
        seam_pieces left_foe, right_foe
        and     l
        and     LANE_INNER_ROWS         ; drops whatever the rotations wrapped round
        endm

; The victims in one seam of jumps either way, whichever piece would make them. Kings come
; with few pieces, so it pays to pass over a seam that has none.
; out:  a = the victims, and z if there are none
; uses: f, af', hl
seam_both macro left_own, left_foe, right_own, right_foe
        seam_pieces left_foe, right_foe
        and     LANE_INNER_ROWS
        jr      z, .known
        ex      af, af'
        lane_vacant left_own, left_foe
        rrca
        rrca
        and     right_own
        ld      l, a                    ; down and to the left
        ld      a, right_own
        rrca
        rrca
        and     h                       ; up and to the left
        or      l
        ld      l, a
        lane_vacant right_own, right_foe
        rrca
        rrca
        and     left_own                ; down and to the right
        or      l
        ld      l, a
        ld      a, left_own
        rrca
        rrca
        and     h                       ; up and to the right
        or      l
        rlca                            ; from the upper end of each jump to its middle
        ld      l, a
        ex      af, af'
        and     l
.known:
        endm

; Take the topmost victim out of a seam.
; in:   a = the victims, d = the seam
; out:  a = its cell, rest = the others
; uses: f, hl
seam_take macro rest
        ld      l, a
        ld      h, high(grid_first)
        dec     a
        and     l
        ld      rest, a
        xor     l
        and     LANE_ODD_ROWS
        add     a, 255                  ; carry for an odd row, which is in the right-hand lane
        ld      a, (hl)
        adc     a, d
        endm

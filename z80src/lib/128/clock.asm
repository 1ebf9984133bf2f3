; The players' clocks, over the list of moves. One runs while its side chooses a move, and stands
; still during a page, a menu or an animation.

        include "lib/lib.inc"

CLOCK_Y         equ     LIST_Y - 16

        section variables

clock_last:     dw      0               ; system_frames at the last tick
clock_frames:   db      0, 0            ; each side's part of a second

        section_interface code

; uses: hl
clock_reset:
        ld      hl, 0
        ld      (clock_seconds), hl
        ld      (clock_seconds + 2), hl
        ld      (clock_frames), hl
        ret

; Charge the time since the last tick to the side to move, unless that is too long ago to be all
; thinking.
; uses: af, bc, de, hl
clock_tick:
        ld      hl, (system_frames)
        ld      de, (clock_last)
        ld      (clock_last), hl
        or      a
        sbc     hl, de
        ld      c, l
        ld      de, -FRAMES_A_SECOND
        add     hl, de
        ret     c
        ld      a, (engine_side)
        ld      b, a
        ld      hl, clock_frames - SIDE_ONE
        call    table_byte
        add     a, c
        ld      (hl), a
        sub     FRAMES_A_SECOND
        ret     c
        ld      (hl), a
        ld      hl, (clock_seconds)
        ld      de, (clock_seconds + 2)
        djnz    .second_side
        inc     hl
        jr      .counted
.second_side:
        inc     de
.counted:
        ld      (clock_seconds), hl
        ld      (clock_seconds + 2), de
        jr      clock_draw

; Draw the clocks as a turn begins.
; uses: af, bc, de, hl
clock_show:
        ld      hl, (system_frames)
        ld      (clock_last), hl
clock_draw:
        call    print
        dz      T_WINDOW, 0, SCREEN_RIGHT, T_AT, PANEL_X, CLOCK_Y, T_COLOUR, COLOUR_TEXT, T_TAB, LIST_FIRST_X + 3
        ld      hl, (clock_seconds)
        call    .print
        call    print
        dz      T_TAB, LIST_SECOND_X + 3
        ld      hl, (clock_seconds + 2)
        call    .print
        jp      text_clear

.print: ld      bc, -60
        ld      de, -1
.minute:
        inc     de
        add     hl, bc
        jr      c, .minute
        ld      a, l
        add     a, 60
        ex      de, hl
        push    af
        call    print_word
        call    print
        dz      ":"
        pop     af
        cp      10
        jp      nc, print_number
        call    print
        dz      "0"
        jp      print_number

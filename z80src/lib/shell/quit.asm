; CAPS SHIFT+1 goes to the title and CAPS SHIFT+BREAK to BASIC, but only if they are held for a
; second, so that a slip costs nobody a game.

        include "lib/lib.inc"

QUIT_DOTS       equ     12
QUIT_DOT_FRAMES equ     4
QUIT_DOTS_X     equ     152

        section code

; If a quit key is down, show a sign until it is let go, or quit.
; uses: af
quit_check:
        ld      a, (key_quit_held)
        or      a
        ret     z
        push    bc
        ld      c, a
        call    status_over_hints
        dz      T_YELLOW, "Keep holding to quit"
        ld      a, QUIT_DOTS_X
        ld      (text_x), a
        ld      b, QUIT_DOTS * QUIT_DOT_FRAMES
.frame: ld      a, b
        and     QUIT_DOT_FRAMES - 1
        ld      a, '#'
        call    z, print_char
        halt
        ld      a, (key_quit_held)
        cp      c
        jr      nz, .let_go
        djnz    .frame
        cp      KEY_SPACE
        jp      z, system_leave
        xor     a
        ld      (key_quit_held), a
        call    key_flush
        jp      title

.let_go:
        pop     bc
        call    status_over_hints
        put_call .hints
        db      T_END
        ret
.hints: ld      hl, (status_hints_text)
        jp      print_text

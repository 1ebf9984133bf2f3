//! `zxkit dap`, as an editor uses it.

mod client;
mod inspecting;
mod launching;
mod moving;
mod window;

/// The tests name its lines by number.
const GAME: &str = "\
twice   macro   register        ; 1
        inc     register
        inc     register
        endm
        org     0x8000          ; 5
main:   ld      b, 3
.loop:  call    draw
        djnz    .loop
        twice   c
done:   jr      done            ; 10

draw:   ld      hl, score
        call    add_one
        ret
add_one:                        ; 15
        inc     (hl)
        ret
score:  db      0
total:  dw      1000
name:   db      \"Reversi\"     ; 20
";

const BANKED: &str = "\
        section code            ; 1
main:   ld      bc, 0x7FFD
        ld      a, 0x10 + bank(tune)
        out     (c), a
        call    tune            ; 5
        ld      a, 0x10 + bank(picture)
        out     (c), a
        call    picture
.end:   jr      .end
        section music, bank 1   ; 10
tune:   ld      hl, notes
        inc     (hl)
        ret
notes:  db      10
        section art, bank 3     ; 15
picture:
        ld      hl, dots
        dec     (hl)
        ret
dots:   db      30              ; 20
";

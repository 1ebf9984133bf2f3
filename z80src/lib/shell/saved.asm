; The saved game: sealing it, taking one in, and going back to it. A host calls these too.

        include "lib/lib.inc"

CRC_POLYNOMIAL  equ     0x1021
SAVED_MAX       equ     saved_checksum + 2 - saved_game

        section code

; Bring the checksum up to date.
; out:  hl = the saved game, de = its length; carry if there is no game yet
; uses: af, bc
saved_pack:
        ld      de, saved_game
        push    de
        call    saved_crc
        ld      (saved_checksum), hl
        pop     hl
        ld      de, SAVED_MAX
        ld      a, (record_first_side)
        cp      SIDE_ONE
        ret

; Make the saved game in saved_buffer the present one, if it is whole and of this game and version.
; in:   de = its length
; out:  carry if it is refused, and then nothing has changed
; uses: af, bc, de, hl
saved_accept:
        ld      hl, SAVED_MAX
        call    .same
        ld      hl, (saved_buffer)
        ld      de, (saved_game)
        call    .same
        ld      de, saved_buffer
        call    saved_crc
        ld      de, (saved_buffer + SAVED_MAX - 2)
        call    .same
        ld      hl, saved_buffer
        ld      de, saved_game
        ld      bc, SAVED_MAX
        ldir
        ret
.same:  or      a                       ; returns from saved_accept unless hl = de
        sbc     hl, de
        ret     z
        pop     hl
        scf
        ret

; in:   de = a saved game
; out:  hl = the CRC-16 of all but its last two bytes
; uses: af, bc, de
saved_crc:
        ld      hl, 0xFFFF
        ld      bc, SAVED_MAX - 2
.byte:  ld      a, (de)
        inc     de
        xor     h
        ld      h, a
        push    bc
        ld      b, 8
.bit:   add     hl, hl
        jr      nc, .next
        ld      a, h
        xor     high(CRC_POLYNOMIAL)
        ld      h, a
        ld      a, l
        xor     low(CRC_POLYNOMIAL)
        ld      l, a
.next:  djnz    .bit
        pop     bc
        dec     bc
        ld      a, b
        or      c
        jr      nz, .byte
        ret

; Go back to the game as the last turn left it.
game_continue:
        ld      sp, stack_top
        xor     a
        ld      (entry_steered), a
        ld      hl, (saved_seats)
        ld      (game_seats), hl
        ld      hl, (saved_played)
        call    game_restore
        call    view_frame
        jp      command_stepped

; Note the game as it now stands. Every turn begins with this.
; uses: af, hl
saved_update:
        ld      hl, (game_seats)
        ld      (saved_seats), hl
        ld      hl, (record_played)
        ld      (saved_played), hl
        jp      entry_clear

; The instructions, and the list of keys.

        include "game.inc"

EXAMPLE_Y       equ 72

        section_interface code

; uses: af, bc, de, hl, ix
pages_instructions:
        irp     page, page_rules, page_playing, page_huffing
        overlay_call page
        ret     z
        endr
        ; falls through

; uses: af, bc, de, hl, ix
pages_keys:
        overlay_call page_keys
        ret

        overlay page_rules, OVERLAY

        call    page_show
        dz      "The rules"
        db      "Red moves first. A man steps diagonally forwards, or jumps over an enemy and takes "
        db      "it. On the far row it is crowned, which ends its move. Kings go both ways."
        put_call pages_example
        db      T_AT, 120, EXAMPLE_Y + 20, ">>>"
        db      T_AT, 8, 128
        db      "You must jump if you can, and go on while you can. With no move left, you lose. It "
        db      "is a draw when a position comes up three times, or after 40 moves each with no "
        dz      "capture and no man moved."

; The picture on the page of rules: the board before and after a jump.
pages_example:
        ld      hl, .rows
        ld      d, EXAMPLE_Y
.row:   ld      e, 24
        call    view_row_of_tiles
        inc     hl
        ld      e, 152
        call    view_row_of_tiles
        inc     hl
        ld      a, d
        add     a, TILE_SIZE
        ld      d, a
        cp      EXAMPLE_Y + 3 * TILE_SIZE
        jr      nz, .row
        ret
.rows:  db      TILE_LIGHT, TILE_RED, TILE_LIGHT, TILE_EMPTY, TILE_LIGHT, TILE_END
        db      TILE_LIGHT, TILE_LEFT, TILE_LIGHT, TILE_EMPTY, TILE_LIGHT, TILE_END
        db      TILE_EMPTY, TILE_LIGHT, TILE_WHITE, TILE_LIGHT, TILE_EMPTY, TILE_END
        db      TILE_EMPTY, TILE_LIGHT, TILE_TAKEN, TILE_LIGHT, TILE_EMPTY, TILE_END
        db      TILE_LIGHT, TILE_EMPTY, TILE_LIGHT, TILE_EMPTY | TILE_MARKED, TILE_LIGHT, TILE_END
        db      TILE_LIGHT, TILE_EMPTY, TILE_LIGHT, TILE_RED_KING, TILE_LIGHT, TILE_END

        overlay page_playing, OVERLAY

        call    page_show
        dz      "Playing"
        db      "A square is two digits: the row, then the column. A setting numbers them 1 to 32 "
        db      "instead. Type a move as 32-43, 3243 or 32x54x76, or a square at a time, and press "
        db      "ENTER. CAPS SHIFT+0 deletes.", T_LINE, T_LINE
        db      "Or steer with a joystick or the cursor keys, and press fire on each square.", T_LINE, T_LINE
        dz      "Level 1 suits a beginner and takes a second. Level 6 may think for a minute, and level 8 for five."

        overlay page_huffing, OVERLAY

        call    page_show
        dz      "Huffing"
        db      "By the old rule you may leave a jump untaken, or stop one short with ENTER alone. "
        db      "Your opponent then chooses:", T_LINE, T_LINE
        db      T_YELLOW, "Insist", T_TAB, 56, T_WHITE, "You must jump after all.", T_LINE
        db      T_YELLOW, "Let go", T_TAB, 56, T_WHITE, "Your move stands.", T_LINE
        db      T_YELLOW, "Huff", T_TAB, 56, T_WHITE, "It stands, but a piece that", T_LINE
        db      T_TAB, 56, "could have jumped is taken.", T_LINE, T_LINE
        db      "A huff does not count as a move.", T_LINE, T_LINE
        dz      T_CYAN, "For the modern rule, which refuses such a move, turn huffing off in the settings."

        overlay page_keys, OVERLAY

        call    page_show_last
        dz      "Keys"
        db      T_PITCH, 13
        key_help 8, "R", "recommend a move"
        key_help 136, "S", "score every move"
        db      T_LINE
        key_help 8, "U", "undo"
        key_help 136, "Y", "redo"
        db      T_LINE
        key_help 8, "D", "offer a draw"
        key_help 136, "M", "move now"
        db      T_LINE
        key_help_commands
        key_help 8, "O", "other settings"
        key_help 136, "I", "instructions"
        db      T_LINE
        key_help 8, "Q", "quit or review"
        db      T_LINE
        db      T_YELLOW, "ENTER alone", T_TAB, 120, T_WHITE, "stop a jump short", T_LINE
        key_help_end

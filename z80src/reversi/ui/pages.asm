; The instructions, and the list of keys.

        include "game.inc"

        section_interface code

; uses: af, bc, de, hl, ix
pages_instructions:
        overlay_call page_rules
        ret     z
        overlay_call page_playing
        ret     z
        ; falls through

; uses: af, bc, de, hl, ix
pages_keys:
        overlay_call page_keys
        ret

        overlay page_rules, OVERLAY

        call    page_show
        dz      "The rules"
        db      "Black and White take turns to put down one disc. It must trap a straight, unbroken "
        db      "line of enemy discs between itself and another of your own: across, down or "
        db      "diagonally."
        put_call pages_example
        db      T_AT, 120, 84, ">>>"
        db      T_AT, 8, 104
        db      "Every line that it traps turns to your colour. With no such move you must pass, "
        db      "and only then. When neither side can move, the one with more discs wins.", T_LINE, T_LINE
        dz      T_CYAN, "Tip: a corner can never be turned, so think twice before you play next to one."

; The picture on the page of rules: a row before and after Black's move.
pages_example:
        ld      de, 80 << 8 | 32
        ld      hl, .before
        call    view_row_of_tiles
        inc     hl
        ld      e, 160
        jp      view_row_of_tiles
.before:
        db      TILE_BLACK, TILE_WHITE, TILE_WHITE, TILE_MARKED, TILE_END
        db      TILE_BLACK, TILE_BLACK, TILE_BLACK, TILE_BLACK | TILE_MARKED, TILE_END

        overlay page_playing, OVERLAY

        call    page_show
        dz      "Playing"
        db      "Type a square as C5, or as 53 (row, then column), and press ENTER. CAPS SHIFT+0 "
        db      "deletes. Or steer with a joystick or the cursor keys, and press fire or ENTER.", T_LINE, T_LINE
        db      "Level 0 suits a beginner and takes a second. Level 5 may think for a minute, and "
        db      "level 10 for six hours.", T_LINE, T_LINE
        db      "Answer N to ", '"', "Start now", '"', " for more choices. In the classic opening the first "
        dz      "four moves fill an empty centre. A handicap against one side gives the other corners."

        overlay page_keys, OVERLAY

        call    page_show_last
        dz      "Keys"
        db      T_PITCH, 14
        key_help 8, "R", "recommend a move"
        key_help 136, "S", "score every move"
        db      T_LINE
        key_help 8, "U", "undo"
        key_help 136, "Y", "redo"
        db      T_LINE
        key_help 8, "P", "pass"
        key_help 136, "M", "move now"
        db      T_LINE
        key_help_commands
        key_help 8, "T", "colours"
        key_help 136, "O", "other settings"
        db      T_LINE
        key_help 8, "I", "instructions"
        key_help 136, "Q", "quit or review"
        db      T_LINE
        key_help_end

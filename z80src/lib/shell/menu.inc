; The menu of commands, for a joystick or a pointer. It opens the game's overlay `menu`, and the
; game goes on with its own lines, then menu_end.

menu_end        macro
        field_action 'X', "Swap sides", 0
        field_action 'L', "Level", 0
        field_action 'O', "Settings", 0
        field_action 'I', "Instructions", 0
        field_action 'K', "Keys", 0
        field_action 'W', "Save to tape", 0
        field_action 'J', "Resign", 0
        field_action 'Q', "Stop or review", 0
        form_end
        endm

        overlay menu, OVERLAY

menu_run:
        call    cursor_hide
        call    print
        put_box COLOUR_TEXT, PANEL_X / 8, 1, PANEL_CELLS, 17
        db      T_END
        call    status_hints
        hint    "ENTER", "or fire chooses"
        db      T_END
        ld      hl, .form
        xor     a
        call    form_run
        cp      'Z'
        ret     z
        di                              ; the interrupt writes to the queue too
        call    key_enqueue
        ei
        ret

.hook:  cp      KEY_ESCAPE
        ret     nz
        xor     a
        ld      (form_current), a
        ret

.form:  form_begin MENU_Y, 8, PANEL_X, .hook
        field_action 'Z', "Play on", 0
        field_action 'U', "Undo", 0
        field_action 'Y', "Redo", 0
        field_action 'R', "Advice", 0
        field_action 'S', "Scores", 0

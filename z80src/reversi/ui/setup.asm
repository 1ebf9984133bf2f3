; Setting up a position, and choosing the colours.

        include "game.inc"

        overlay setup, STACK_OVERLAY

setup_run:
        cp      'T'
        jr      nz, setup_board
        call    setup_colours
        jp      turn_on_new_screen

; Let the player edit the position, and then the colours, and start a game from the result. It
; begins with the position of the last game, which stays whole until then.
setup_board:
        call    game_lay_out
        ld      a, (record_first_side)
        or      a
        ld      a, (saved_played)
        call    nz, record_replay
        xor     a                       ; no move is marked as the last
        ld      (record_played), a
        ld      (turn_waiting), a
        call    view_frame
        call    print
        db      T_WINDOW, PANEL_X, SCREEN_RIGHT, T_PITCH, 12, T_AT, PANEL_X, 56, T_COLOUR, COLOUR_TEXT
        db      T_YELLOW, "X", T_TAB, PANEL_X + 16, T_WHITE, "black disc", T_LINE
        db      T_YELLOW, "O", T_TAB, PANEL_X + 16, T_WHITE, "white disc", T_LINE
        db      T_YELLOW, "N", T_TAB, PANEL_X + 16, T_WHITE, "no disc", T_LINE
        db      T_YELLOW, "T", T_TAB, PANEL_X + 16, T_WHITE, "whose turn", T_LINE
        db      T_YELLOW, "W", T_TAB, PANEL_X + 16, T_WHITE, "wipe the board", T_LINE
        db      T_YELLOW, "S", T_TAB, PANEL_X + 16, T_WHITE, "start position", T_LINE
        dz      T_YELLOW, "P", T_TAB, PANEL_X + 16, T_WHITE, "play from here"
        call    status_report
        dz      "X, O and N move on. Hold fire to play"
        xor     a
        ld      (view_marks), a
        ld      (cursor_square), a
        call    entry_clear
        ld      hl, phase_set_up
        call    turn_enter_phase
.show:  call    rules_count
        xor     a
        assert  STATE_MOVE == 0
        ld      (rules_state), a        ; the cards show whose turn it is, whatever the position
        inc     a
        ld      (entry_steered), a
        call    view_board
        call    view_cards
        call    status_message
        db      "Set up the board: "
        put_choice engine_side, text_sides
        dz      " to move"
        call    entry_read
        jr      c, .cycle
        cp      'P'
        jr      z, .done
        cp      KEY_MENU
        jr      z, .done
        ld      hl, .keys
        call    key_dispatch
        jr      .show

.cycle: call    rules_at
        inc     a
        cp      WHITE + 1
        jr      c, .store
        xor     a
.store: ld      (hl), a
        jr      .show

.done:  xor     a
        ld      (entry_steered), a
        call    setup_colours
        jp      game_begin

.keys:  on_key  'X', .black
        on_key  'O', .white
        on_key  'N', .empty
        on_key  'T', rules_change_side
        on_key  'W', rules_wipe
        on_key  'S', game_lay_out
        on_key  'Q', title
        on_key  KEY_ESCAPE, title
        on_other_keys form_no_hook

.black: ld      c, BLACK
        jr      .put
.white: ld      c, WHITE
        jr      .put
.empty: ld      c, EMPTY
.put:   ld      a, (cursor_square)
        ld      b, a
        call    rules_at
        ld      (hl), c
        ld      a, b
        inc     a
        and     SQUARES - 1
        jp      cursor_move_to

; Ask for the three colours, showing each choice on the board, until all three differ.
; uses: af, bc, de, hl, ix
setup_colours:
        call    cursor_hide
        call    print
        put_box COLOUR_TEXT, 0, 18, 32, 5
        put_box COLOUR_TEXT, PANEL_X / 8, 7, PANEL_CELLS, 11
        db      T_WINDOW, PANEL_X, SCREEN_RIGHT, T_PITCH, 10, T_AT, PANEL_X, 64, T_COLOUR, COLOUR_QUIET
        db      "Type a colour's number, 0 to 7, or try them all with the cursor keys."
        dz      T_LINE, T_LINE, "All three must differ."
        call    status_hints
        hint    "0-7", " colour   "
        hint    "ENTER", "next   "
        hint    "SPACE", "done"
        db      T_END
.ask:   ld      hl, .form
        xor     a
        call    form_run
        call    view_colours_clash
        ret     nz
        call    sound_refuse
        jr      .ask

.form:  form_begin PROMPT_Y, 8, 0, setup_preview
        field_choice "Board colour?", setup_choices + EMPTY, 0, 7, .names, 0
        field_choice "Black's discs?", setup_choices + BLACK, 0, 7, .names, 0
        field_choice "White's discs?", setup_choices + WHITE, 0, 7, .names, 0
        form_end
.names: dz      "0 Black"
        dz      "1 Blue"
        dz      "2 Red"
        dz      "3 Magenta"
        dz      "4 Green"
        dz      "5 Cyan"
        dz      "6 Yellow"
        dz      "7 White"

; The colour form's hook.
setup_preview:
        call    view_colours_clash
        jr      nz, .apply
        call    status_message
        dz      "Refused: all three colours must differ"
        ret
.apply: call    view_apply_colours
        call    view_board
        call    view_cards
        call    status_message
        dz      "Choose the colours"
        ret

        stack_overlay_end

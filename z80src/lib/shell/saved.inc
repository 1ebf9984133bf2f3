; The start of a saved game, which is the same in every game and every edition. The variables lie
; here in the order in which they are saved; docs/z80-library.md describes the format.
; The game goes on with its own variables, and then saved_checksum.

        section variables

saved_game:     db      SAVED_LETTER, SAVED_VERSION

setting_delay:  db      3               ; tenths of a second
setting_announce:       db      0
setting_marks:  db      1
setting_sound:  db      1
setting_joystick:       db      JOYSTICK_KEMPSTON
setting_report: db      1               ; 0 hides the Spectrum's score and best move
setting_seconds:        db      0       ; 0 to play by level; 1 to 4 for 2, 5, 10 or 20 seconds a move
setting_tutor:  db      0
option_level:   db      3

game_name_one:  dz      "Player 1"
game_name_two:  dz      "Player 2"
        assert  $ - game_name_one == 2 * (NAME_LENGTH + 1)

; game_seats and record_played as the last turn found them. The review and the editor change those
; two freely, and the game is still here to come back to.
saved_seats:    db      SEAT_ONE, SEAT_COMPUTER
saved_played:   dw      0

record_length:  dw      0               ; moves recorded, with those that have been undone
record_first_side:      db      0       ; the side that makes the first move; 0 until there is a game
record_ending:  db      0               ; the side that has resigned, ENDING_DRAW, or 0
clock_seconds:  dw      0, 0            ; what each side has taken

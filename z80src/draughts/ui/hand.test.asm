        include "game.inc"

; A square by its row and column, as the player types it.
sq      macro name
at_##name equ (name / 10 - 1) * 8 + name % 10 - 1
        endm

        irp     name, 18, 27, 32, 41, 43, 45, 54, 63, 65, 72, 76
        sq      name
        endr

; Red's man on 32 can jump to 54, and on to 72 or 76. The one on 18 can only step.
forked_jump macro
        call_engine engine_init
        call    setup_clear
        given   (engine_board + at_18) = SIDE_RED
        given   (engine_board + at_32) = SIDE_RED
        given   (engine_board + at_43) = SIDE_WHITE
        given   (engine_board + at_63) = SIDE_WHITE
        given   (engine_board + at_65) = SIDE_WHITE
        call    record_begin
        endm

half_a_jump macro
        forked_jump
        given   (hand + Ply.from) = at_32
        ld      a, at_54
        call    hand_extend
        endm

        section tests, at TESTS

        test    "when a jump is due, its landing is legal and every step is an offence"
        call_128 bank_select_interface
        forked_jump
        call    hand_find_targets
        expect  a == TARGET_LEGAL | TARGET_OFFENCE
        expect  (hand_targets + at_54) == TARGET_LEGAL
        expect  (hand_targets + at_27) == TARGET_OFFENCE
        expect  (hand_targets + at_41) == TARGET_OFFENCE
        expect  (hand_targets + at_72) == 0
        expect  (hand_jumper) == at_32
        endtest

        test    "a square can be one piece's landing and another's step"
        call_128 bank_select_interface
        forked_jump
        given   (engine_board + at_45) = SIDE_RED
        call    hand_find_targets
        expect  (hand_targets + at_54) == TARGET_LEGAL | TARGET_OFFENCE
        endtest

        test    "a hop gives the square left and the square jumped"
        call_128 bank_select_interface
        half_a_jump
        expect  nc
        expect  bc == at_43 << 8 | at_32
        expect  (hand) == 1, at_32, at_54
        endtest

        test    "a step jumps nothing, and nothing follows it"
        call_128 bank_select_interface
        forked_jump
        given   (hand + Ply.from) = at_32
        ld      a, at_41
        call    hand_extend
        expect  c
        expect  (hand) == 0, at_32, at_41
        call    hand_find_targets
        expect  z
        endtest

        test    "after one hop only the jump's branches are left"
        call_128 bank_select_interface
        half_a_jump
        call    hand_find_targets
        expect  a == TARGET_LEGAL
        expect  (hand_targets + at_72) == TARGET_LEGAL, 0, 0, 0, TARGET_LEGAL
        endtest

        test    "the scene shows the move in hand, and the engine's board does not"
        call_128 bank_select_interface
        half_a_jump
        call    hand_find_targets
        call    scene_compose
        expect  (scene + at_32) == TILE_LEFT
        expect  (scene + at_43) == TILE_TAKEN
        expect  (scene + at_54) == TILE_RED | TILE_CHOSEN, TILE_LIGHT
        expect  (scene + at_72) == TILE_EMPTY | TILE_MARKED
        expect  (rules_counts + SIDE_RED) == 2, 2
        expect  (engine_board + at_43) == SIDE_WHITE
        endtest

        test    "a huff is recorded, undone and played again"
        call_128 bank_select_interface
        half_a_jump
        given   (hand + Ply.ruling) = at_54
        call    record_add
        expect  (engine_board + at_54) == PIECE_NONE
        ld      hl, 0
        call    record_go_to
        expect  (engine_board + at_32) == SIDE_RED
        expect  (engine_board + at_43) == SIDE_WHITE
        ld      hl, 1
        call    record_go_to
        expect  (engine_board + at_43) == PIECE_NONE
        expect  (engine_board + at_54) == PIECE_NONE
        expect  (engine_side) == SIDE_WHITE
        endtest

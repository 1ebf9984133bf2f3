; Saving the game to tape and loading it, as a header and a block of code. This is part of the
; overlay `offer`, with which it packs better than alone.
;
; The ROM does the work, so that emulators can do it at once. Both of its routines are entered past
; their first few bytes, which would send BREAK to BASIC's error handler. They leave interrupts off.

ROM_SAVE_BODY   equ     0x04C6
ROM_LOAD_BODY   equ     0x0562
HEADER_FLAG     equ     0x00
DATA_FLAG       equ     0xFF
HEADER_BYTES    equ     17
HEADER_CODE     equ     3
HEADER_UNUSED   equ     0x8000
BREAK_ROW       equ     0x7F            ; BREAK is its bit 0

tape_save:
        ld      hl, .page
        call    page_start
        call    print_text
        call    status_hints
        hint    "ENTER", "save  "
        hint    "Q", " go back"
        db      T_END
        call    key_wait
        cp      KEY_ESCAPE
        jp      z, game_continue
        cp      'Q'
        jp      z, game_continue
        call    saved_pack
        push    hl
        push    de
        ld      hl, tape_header
        ld      de, HEADER_BYTES
        xor     a
        assert  HEADER_FLAG == 0
        call    .block
        ld      b, FRAMES_A_SECOND
        call    wait_frames
        pop     de
        pop     hl
        ld      a, DATA_FLAG
        call    .block
        call    status_message
        dz      "The game is saved"
        jr      tape_back_to_game

.page:  dz      "Save the game"
        dz      "Start recording, then press ENTER."

.block: push    hl
        pop     ix
        call    ROM_SAVE_BODY
        call    tape_finish
        ret     nz
        call    status_message
        dz      "Stopped: the game is not saved"
tape_back_to_game:
        call    tape_wait
        jp      game_continue

tape_load:
        ld      hl, .page
        call    page_start
        call    print_text
        ld      de, HEADER_BYTES
        xor     a
        call    .block
        jr      nc, .foreign
        ld      hl, saved_buffer
        ld      de, tape_header
        ld      b, HEADER_BYTES
.compare:
        ld      a, (de)
        cp      (hl)
        jr      nz, .foreign
        inc     hl
        inc     de
        djnz    .compare
        ld      de, SAVED_MAX
        push    de
        ld      a, DATA_FLAG
        call    .block
        pop     de
        ccf
        call    nc, saved_accept
        jp      nc, game_continue
        call    status_message
        dz      "The saved game is damaged"
        jr      .failed
.foreign:
        call    status_message
        db      "That is not a saved game of "
        put_text text_game_name
        db      T_END
.failed:
        call    sound_refuse
        call    tape_wait
        jp      title

.page:  dz      "Load a game"
        dz      "Start the tape. BREAK stops."

; Load de bytes with flag a. Carry if they all came.
.block: ld      ix, saved_buffer
        scf
        inc     d                       ; as the ROM begins: nz, to say that the flag is still to come
        ex      af, af'
        dec     d
        di
        call    ROM_LOAD_BODY
        call    tape_finish
        ret     nz
        call    status_message
        dz      "Stopped"
        jr      .failed

; Take the machine back from the ROM, and forget the keys that went down meanwhile.
; out:  z if BREAK is down; carry is kept
; uses: a, b
tape_finish:
        ld      a, BREAK_ROW
        in      a, (PORT_ULA)
        ld      b, a
        ld      a, 0                    ; a black border
        out     (PORT_ULA), a
        ei
        halt
        ld      (key_quit_held), a
        call    key_flush
        bit     0, b
        ret

tape_wait:
        call    status_hints
        hint    "ENTER", "go back"
        db      T_END
        jp      key_wait

tape_header:
        db      HEADER_CODE, "saved ", SAVED_LETTER, "   "
        dw      SAVED_MAX, 0, HEADER_UNUSED
        assert  $ - tape_header == HEADER_BYTES

; The AY's ports and registers.

PORT_AY_SELECT  equ     0xFFFD
PORT_AY_DATA    equ     0xBFFD
AY_CLOCK        equ     1773400

AY_PERIOD_A     equ     0
AY_PERIOD_B     equ     2
AY_PERIOD_C     equ     4
AY_MIXER        equ     7
AY_VOLUME_A     equ     8
AY_VOLUME_B     equ     9
AY_VOLUME_C     equ     10
AY_ENVELOPE_PERIOD      equ     11
AY_ENVELOPE_SHAPE       equ     13

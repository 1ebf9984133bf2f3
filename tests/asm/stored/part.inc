twice   macro   operation
        .2      operation
        endm
        twice   rrca

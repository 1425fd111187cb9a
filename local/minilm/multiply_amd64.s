#include "textflag.h"

// Registers 0 to 11 hold the twelve sums, four for each token, 12 to 14 a part of each token, and 15 a part of a row.
// SI walks the tokens and DI the rows. CX is the bytes of one of either, and DX of three.

#define ROW(address, a, b, c, first, second, third, row) \
	VMOVUPS     address, row;   \
	VFMADD231PS row, first, a;  \
	VFMADD231PS row, second, b; \
	VFMADD231PS row, third, c

#define STEP(at, r0, r1, r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, r13, r14, r15) \
	VMOVUPS at(SI), r12;                                \
	VMOVUPS at(SI)(CX*1), r13;                          \
	VMOVUPS at(SI)(CX*2), r14;                          \
	ROW(at(DI), r0, r4, r8, r12, r13, r14, r15);        \
	ROW(at(DI)(CX*1), r1, r5, r9, r12, r13, r14, r15);  \
	ROW(at(DI)(CX*2), r2, r6, r10, r12, r13, r14, r15); \
	ROW(at(DI)(DX*1), r3, r7, r11, r12, r13, r14, r15)

#define CLEAR(a, b, c, d) \
	VXORPS a, a, a; \
	VXORPS b, b, b; \
	VXORPS c, c, c; \
	VXORPS d, d, d

// GATHER adds up a token's four sums within each 128 bits, and leaves them side by side in a.
#define GATHER(a, b, c, d, spare) \
	VUNPCKLPS b, a, spare; \
	VUNPCKHPS b, a, a;     \
	VADDPS    spare, a, a; \
	VUNPCKLPS d, c, spare; \
	VUNPCKHPS d, c, c;     \
	VADDPS    spare, c, c; \
	VUNPCKLPD c, a, spare; \
	VUNPCKHPD c, a, a;     \
	VADDPS    spare, a, a

#define HALVE(z, y) \
	VEXTRACTF64X4 $1, z, Y12; \
	VADDPS        Y12, y, y

#define STORE(y, x, address) \
	VEXTRACTF128 $1, y, X12; \
	VADDPS       X12, x, x;  \
	VMOVUPS      x, address

// func dots3x4(output *float32, stride int, tokens, rows *float32, width int, avx512 bool)
TEXT ·dots3x4(SB), NOSPLIT, $0-41
	MOVQ output+0(FP), AX
	MOVQ stride+8(FP), BX
	MOVQ tokens+16(FP), SI
	MOVQ rows+24(FP), DI
	MOVQ width+32(FP), CX
	SHLQ $2, CX
	LEAQ (CX)(CX*2), DX
	LEAQ (SI)(CX*1), R8   // the end of the first token
	CLEAR(Y0, Y1, Y2, Y3)
	CLEAR(Y4, Y5, Y6, Y7)
	CLEAR(Y8, Y9, Y10, Y11)
	CMPB avx512+40(FP), $0
	JNE  wide

narrow:
	STEP(0, Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y12, Y13, Y14, Y15)
	STEP(32, Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y12, Y13, Y14, Y15)
	ADDQ $64, SI
	ADDQ $64, DI
	CMPQ SI, R8
	JB   narrow
	GATHER(Y0, Y1, Y2, Y3, Y12)
	GATHER(Y4, Y5, Y6, Y7, Y12)
	GATHER(Y8, Y9, Y10, Y11, Y12)
	JMP  store

wide:
	STEP(0, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z8, Z9, Z10, Z11, Z12, Z13, Z14, Z15)
	ADDQ $64, SI
	ADDQ $64, DI
	CMPQ SI, R8
	JB   wide
	GATHER(Z0, Z1, Z2, Z3, Z12)
	GATHER(Z4, Z5, Z6, Z7, Z12)
	GATHER(Z8, Z9, Z10, Z11, Z12)
	HALVE(Z0, Y0)
	HALVE(Z4, Y4)
	HALVE(Z8, Y8)

store:
	STORE(Y0, X0, (AX))
	STORE(Y4, X4, (AX)(BX*4))
	STORE(Y8, X8, (AX)(BX*8))
	VZEROUPPER
	RET

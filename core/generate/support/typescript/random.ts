// PCG32 (XSH RR 64/32, by Melissa O'Neill) on stream 54. Its state is two halves, since a bigint is slow.
class Random {
    // As after seed(0).
    high = 0x9ae4f749 | 0;
    low = 0x9ba72696 | 0;

    seed(value: bigint): void {
        this.setState(value + BigInt(109));
        this.drawBits();
    }

    state(): bigint {
        return BigInt(this.high >>> 0) << BigInt(32) | BigInt(this.low >>> 0);
    }

    setState(value: bigint): void {
        this.high = Number(BigInt.asIntN(32, value >> BigInt(32)));
        this.low = Number(BigInt.asIntN(32, value));
    }

    drawBits(): number {
        const { high, low } = this;
        const lower = (low & 0xffff) * 0x4c957f2d + 109;
        const carry = Math.floor((Math.floor(lower / 0x10000) + (low >>> 16) * 0x4c957f2d) / 0x10000);
        this.low = (Math.imul(low, 0x4c957f2d) + 109) | 0;
        this.high = (carry + Math.imul(low, 0x5851f42d) + Math.imul(high, 0x4c957f2d)) | 0;
        const mixed = (low ^ (low >>> 18 | high << 14)) >>> 27 | (high ^ high >>> 18) << 5;
        const turn = high >>> 27;
        return (mixed >>> turn | mixed << -turn) >>> 0;
    }
}

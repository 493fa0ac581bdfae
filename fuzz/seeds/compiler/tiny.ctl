const A = 8 / 2;
const B = A % 3 << 1;

#!/usr/bin/env bash
# Times SPIN, from its Promela to its verdict, and the checker on the same two models. Run by `./dev bench-spin`.
set -euo pipefail
bench=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

switches() {
    for n in {0..19}; do echo "bit s$n;"; done
    echo 'active proctype play() { do'
    for n in {0..19}; do echo ":: s$n = 1 - s$n"; done
    echo 'od }'
}

hanoi() {
    local move from to guard action solved=true
    for n in {0..11}; do
        echo "unsigned d$n : 2;"
        solved+=" && d$n == 2"
    done
    echo 'active proctype play() { end: do'
    for move in 01 02 10 12 20 21; do
        from=${move:0:1} to=${move:1} guard=false action=skip
        for n in {11..0}; do
            guard="(d$n == $from || (d$n != $to && $guard))"
            action="if :: d$n == $from -> d$n = $to :: else -> $action fi"
        done
        echo ":: d_step { $guard && !($solved) -> $action }"
    done
    echo 'od }'
}

seconds_of() {
    local TIMEFORMAT=%R
    { time "$@" >>log 2>&1; } 2>&1
}

compare() {
    local model=$1 size=$2 generate compile search ours
    "$model" >model.pml
    : >log
    generate=$(seconds_of spin -a model.pml)
    compile=$(seconds_of gcc -O2 -DSAFETY -DNOREDUCE -DNOFAIR -DNOCOMP -o pan pan.c)
    search=$(seconds_of ./pan -m1100000 -w22)
    ours=$("$bench" --benchmark_filter="check/$model/$size" --benchmark_format=csv 2>/dev/null | tail -1 | cut -d, -f3)
    echo "$model: SPIN stored $(awk '/states, stored/ { print $1 }' log) states, with $(grep -o 'errors: .*' log)"
    awk -v build="$generate" -v compile="$compile" -v search="$search" -v ours="$ours" 'BEGIN {
        printf "  SPIN %.2f s to compile and %.2f s to search; Stateyard %.2f s, which is %.2f times that search\n",
               build + compile, search, ours / 1000, ours / 1000 / search }'
}

compare switches 20
compare hanoi 12

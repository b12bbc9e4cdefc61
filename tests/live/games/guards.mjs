// Three guards in JavaScript, in Node.js or in a browser.
export function play(Guard, name, poll) {
    let count = 0;
    let played = false;
    const guards = [1, 2, 3].map(() => new Guard({ say: (line) => console.log(line), countUp: () => ++count }));
    guards.forEach((guard, at) => {
        guard.start();
        name(`Guard ${at + 1}`, guard);
    });
    setInterval(() => {
        const plays = poll();
        if (played !== plays)
            console.log(plays ? "plays" : "paused");
        played = plays;
        for (const guard of plays ? guards : []) {
            guard.setSeconds(guard.getSeconds() + 0.01);
            guard.update(0.01);
        }
    }, 10);
}

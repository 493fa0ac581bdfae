use "young.ctl";

entity { age: i32 }
global ages: i32;
event aged(age: i32);

export fn place(x: i32) {
    let walker = spawn(Walker) else { return; };
    walker.x = x;
}

export fn double(value: i32) -> i32 {
    return 2 * value;
}

controller Walker = 4 {
    state Walking = 0 {
        self.age += 1;
        ages += self.age;
        emit aged(self.age);
        emit moved(advance(self));
        if self.age == 3 { self.state = 5; }
    }
    state LyingDown = 5 {
        mark(self, 1);
    }
}

controller Rock = 9 | 7 {
    state _ {}
}

// Faulty on purpose: whatever is clicked is sold, though only a tower has a plot to give back.

entity { plot: ref, is_built_on: bool }

input clicked: ref;

start {
    spawn(Builder) else { return; };
}

controller Builder = 1 {
    state Build {
        let plot = spawn(Plot) else { return; };
        let tower = spawn(Tower) else { release(plot); return; };
        (tower.plot, plot.is_built_on) = (plot, true);
        goto Sell;
    }
    state Sell {
        let sold = clicked;
        if !alive(sold) || sold == self { return; }
        sold.plot.is_built_on = false;
        release(sold);
    }
}

controller Plot = 2 {}
controller Tower = 3 {}

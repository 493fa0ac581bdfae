use "interface.ctl";

pool 16;

entity { lure: ref }

const TILE: fixed = 8.0;
const FUSE = 30;

start {
    let miner = spawn(Miner) else { return; };
    (miner.x, miner.y) = (12.0, 12.0);
    for i in 0..2 {
        let bat = spawn(Bat) else { return; };
        (bat.x, bat.y) = (60.0 + TILE * i, 12.0);
    }
}

fn axis(less: Keys, more: Keys) -> fixed {
    (keys.has(more) as i32 - keys.has(less) as i32) as fixed
}

fn clear(x: fixed, y: fixed) {
    let tile = tile_at(x, y);
    if tile == Tile.DIRT || tile == Tile.GEM {
        dig(x, y);
        emit cleared(tile);
    }
}

controller Miner {
    state Digging {
        let (dx, dy) = (axis(Keys.LEFT, Keys.RIGHT), axis(Keys.UP, Keys.DOWN));
        if !walk(self, dx, dy) { clear(self.x + dx, self.y + dy); }
        if gems_left() == 0 { stop "rich"; }
        if keys.has(Keys.BOMB) && count(Bomb) == 0 {
            let bomb = spawn(Bomb) else { return; };
            (bomb.x, bomb.y) = (self.x, self.y);
        }
    }
}

controller Bomb {
    state Glowing {
        wait FUSE;
        for i in 0..9 { clear(self.x + TILE * (i % 3 - 1), self.y + TILE * (i / 3 - 1)); }
        release(self);
    }
}

controller Bat {
    state Roosting {
        for bomb in Bomb { self.lure = bomb; }
        if alive(self.lure) { goto Swooping; }
    }
    state Swooping {
        if !alive(self.lure) { goto Roosting; }
        wait 3;
        // The planted bug: the bomb may have gone off during the wait.
        let (dx, dy) = (self.lure.x - self.x, self.lure.y - self.y);
        let _ = walk(self, clamp(dx, -3.0, 3.0), clamp(dy, -3.0, 3.0));
    }
}

invariant "nothing is inside a wall" for body in entities { tile_at(body.x, body.y) == Tile.AIR }

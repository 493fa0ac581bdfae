// The courier can be shot before it pays. Its own field lies at the same word as the merchant's.
pool Couriers 4;
input shoot: bool;
start { let _ = spawn(Merchant); }
controller Courier in Couriers {
    fields { creditor: ref Merchant }
    state Ride {
        wait 5;
        if !shoot { self.creditor.paid = 7; }
        release(self);
    }
}
controller Merchant {
    fields { paid: i32 }
    state Ask {
        spawn(Courier { creditor: self }) else { return; };
        wait until self.paid > 0; // HERE
        stop "paid";
    }
}

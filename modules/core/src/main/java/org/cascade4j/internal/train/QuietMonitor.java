package org.cascade4j.internal.train;

import org.cascade4j.Warning;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.Monitor;

/** For a run that only checks another: it tells of its progress under a title, and of no size or warning. */
record QuietMonitor(Monitor main, String title) implements Monitor {
    @Override
    public void sizeTrained(Checkpoint checkpoint) {}

    @Override
    public void working(String activity, double share) {
        main.working(title + ": " + activity, share);
    }

    @Override
    public void warn(Warning warning) {}

    @Override
    public boolean interrupted() {
        return main.interrupted();
    }
}

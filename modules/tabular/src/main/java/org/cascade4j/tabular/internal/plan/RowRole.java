package org.cascade4j.tabular.internal.plan;

/** The ways in which a column can say how its row is to be used. */
public enum RowRole {
    WEIGHT("the rows' weights"),
    GROUP("the rows' groups"),
    TIME("the rows' times"),
    EXPOSURE("the exposure");

    private final String description;

    RowRole(String description) {
        this.description = description;
    }

    String description() {
        return description;
    }
}

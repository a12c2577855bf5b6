package org.cascade4j;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks what is public only for Cascade4j's own modules. Like a package named {@code internal} or {@code spi}, it may change in any release. */
@Documented
@Retention(RetentionPolicy.CLASS)
public @interface Spi {}

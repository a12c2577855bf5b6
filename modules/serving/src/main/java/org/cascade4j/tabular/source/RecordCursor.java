package org.cascade4j.tabular.source;

import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.cascade4j.InvalidInputException;
import org.jspecify.annotations.Nullable;

/** Rows that are records of one class. */
final class RecordCursor implements RowCursor {
    private final Iterator<? extends Record> rows;
    private final List<TableColumn> columns = new ArrayList<>();
    private final List<Method> accessors = new ArrayList<>();
    private @Nullable Record first;

    RecordCursor(Iterable<? extends Record> source) {
        rows = source.iterator();
        if (rows.hasNext()) {
            first = rows.next();
            for (RecordComponent component : first.getClass().getRecordComponents()) {
                Method accessor = component.getAccessor();
                if (!accessor.trySetAccessible()) {
                    throw new InvalidInputException(first.getClass().getName()
                            + " cannot be read; make it public in an exported package, or open its package");
                }
                accessors.add(accessor);
                columns.add(new TableColumn(component.getName(), kindOf(component.getType())));
            }
        }
    }

    /** Booleans, dates and times need no declaration, since each cell shows its type. */
    private static @Nullable ColumnKind kindOf(Class<?> type) {
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        if (Number.class.isAssignableFrom(boxed)) {
            return ColumnKind.NUMBER;
        }
        return boxed == String.class || boxed == Character.class || boxed.isEnum() ? ColumnKind.CATEGORY : null;
    }

    @Override
    public List<TableColumn> columns() {
        return columns;
    }

    @Override
    public boolean next(CellSink row) throws IOException {
        if (first == null && !rows.hasNext()) {
            return false;
        }
        Record values = first == null ? rows.next() : first;
        first = null;
        for (Method accessor : accessors) {
            if (!accessor.getDeclaringClass().isInstance(values)) {
                throw new InvalidInputException("the records are of two classes, "
                        + accessor.getDeclaringClass().getSimpleName() + " and "
                        + values.getClass().getSimpleName());
            }
            try {
                row.add(accessor.invoke(values));
            } catch (IllegalAccessException | InvocationTargetException failure) {
                throw new IOException(accessor.getName() + "() failed with " + failure.getCause(), failure);
            }
        }
        return true;
    }
}

package models

import (
	"database/sql"
	"reflect"
	"strings"
	"time"

	"gorm.io/gorm/schema"
)

// columns are the names of a row type's fields, in order. They let plain SQL read
// and write a row with no list of its own, which could miss a column.
type columns[Row any] []string

func columnsOf[Row any]() (names columns[Row]) {
	for field := range reflect.TypeFor[Row]().Fields() {
		if field.IsExported() { // the others come last
			names = append(names, schema.NamingStrategy{}.ColumnName("", field.Name))
		}
	}
	return names
}

func (c columns[Row]) list() string { return strings.Join(c, ", ") }

// targets returns where to scan each column.
func (c columns[Row]) targets(row *Row) []any {
	fields := reflect.ValueOf(row).Elem()
	targets := make([]any, len(c))
	for i := range targets {
		targets[i] = fields.Field(i).Addr().Interface()
	}
	return targets
}

// changes returns the columns in which two rows differ, and their new values.
func (c columns[Row]) changes(before, after *Row) (names []string, values []any) {
	was, is := reflect.ValueOf(before).Elem(), reflect.ValueOf(after).Elem()
	for i, name := range c {
		if !sameValue(was.Field(i), is.Field(i)) {
			names = append(names, name)
			values = append(values, is.Field(i).Interface())
		}
	}
	return names, values
}

// sameValue compares times as moments, since a driver may give them any zone.
func sameValue(a, b reflect.Value) bool {
	switch a := a.Addr().Interface().(type) {
	case *time.Time:
		return a.Equal(*b.Addr().Interface().(*time.Time))
	case *sql.NullTime:
		b := b.Addr().Interface().(*sql.NullTime)
		return a.Valid == b.Valid && a.Time.Equal(b.Time)
	}
	if !a.Comparable() {
		return reflect.DeepEqual(a.Interface(), b.Interface())
	}
	return a.Equal(b)
}

package lmdb_test

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"testing"
	"unsafe"

	"example.com/lmdb"
	. "user/support"
)

const records = 500

func valueOf(bytes []byte) *lmdb.Val {
	value := new(lmdb.Val)
	value.SetMvData(bytes, uint64(len(bytes)))
	return value
}

func bytesOf(value *lmdb.Val) []byte { return unsafe.Slice(value.MvData(), value.MvSize) }

func keyOf(number int) *lmdb.Val { return valueOf(fmt.Appendf(nil, "key%04d", number)) }

func begin(t testing.TB, environment *lmdb.Env, flags uint32) *lmdb.Txn {
	transaction, status := environment.TxnBegin(nil, flags)
	if status != 0 {
		t.Fatal(lmdb.Strerror(status))
	}
	return transaction
}

func openFilled(t testing.TB) (environment *lmdb.Env, table uint32) {
	environment, _ = lmdb.EnvCreate()
	environment.SetMapsize(16 << 20)
	Expect(t, environment.Open(filepath.Join(t.TempDir(), "records.mdb"), lmdb.Nosubdir|lmdb.Nosync, 0o600), 0)
	t.Cleanup(environment.Close)
	transaction := begin(t, environment, 0)
	table, status := transaction.DbiOpen(lmdb.NullText, 0)
	Expect(t, status, 0)
	for number := range records {
		letters := bytes.Repeat([]byte{'a' + byte(number%26)}, number*10)
		Expect(t, transaction.Put(table, keyOf(number*7%records), valueOf(letters), 0), 0)
	}
	Expect(t, transaction.Commit(), 0)
	return environment, table
}

func printRecord(out io.Writer, key, value *lmdb.Val) {
	fmt.Fprintf(out, "%s: %d bytes, %08x\n", bytesOf(key), value.MvSize, Checksum(bytesOf(value)))
}

func change(t *testing.T, out io.Writer, environment *lmdb.Env, table uint32) {
	transaction, key, value := begin(t, environment, 0), keyOf(7), valueOf([]byte("other"))
	fmt.Fprintln(out, lmdb.Strerror(transaction.Put(table, key, value, lmdb.Nooverwrite)))
	printRecord(out, key, value)
	Expect(t, transaction.Del(table, key, nil), 0)
	fmt.Fprintln(out, lmdb.Strerror(transaction.Get(table, key, value)))
	Expect(t, transaction.Commit(), 0)
}

func TestChange(t *testing.T) {
	AsInC(t, "change", func(t *testing.T, out io.Writer) {
		environment, table := openFilled(t)
		change(t, out, environment, table)
	})
}

func TestReadersAtOnce(t *testing.T) {
	environment, table := openFilled(t)
	change(t, io.Discard, environment, table)
	AsInC(t, "read", func(t *testing.T, out io.Writer) {
		transaction := begin(t, environment, lmdb.Rdonly)
		defer transaction.Abort()
		key, value := keyOf(123), new(lmdb.Val)
		Expect(t, transaction.Get(table, key, value), 0)
		printRecord(out, key, value)
		cursor, _ := transaction.CursorOpen(table)
		defer cursor.Close()
		key = valueOf([]byte("key00055"))
		for step := lmdb.SetRange; cursor.Get(key, value, step) == 0; step = lmdb.Next {
			printRecord(out, key, value)
		}
		var statistics lmdb.Stat
		Expect(t, transaction.Stat(table, &statistics), 0)
		fmt.Fprintf(out, "%d entries\n", statistics.MsEntries)
	})
}

// A thread holds one of the 126 slots for readers until it ends.
func TestReadersInARow(t *testing.T) {
	environment, table := openFilled(t)
	for number := range 300 {
		statuses := make(chan int32)
		go func() {
			transaction, status := environment.TxnBegin(nil, lmdb.Rdonly)
			if status == 0 {
				status = transaction.Get(table, keyOf(number), new(lmdb.Val))
				transaction.Abort()
			}
			statuses <- status
		}()
		if status := <-statuses; status != 0 {
			t.Fatalf("reader %d: %s", number, lmdb.Strerror(status))
		}
	}
}

func TestMemory(t *testing.T) {
	environment, table := openFilled(t)
	StaysFlat(t, func(round int) {
		writer := begin(t, environment, 0)
		Expect(t, writer.Put(table, keyOf(round%records), valueOf(make([]byte, 200)), 0), 0)
		Expect(t, writer.Commit(), 0)
		reader, value := begin(t, environment, lmdb.Rdonly), new(lmdb.Val)
		Expect(t, reader.Get(table, keyOf(round%records), value), 0)
		Expect(t, value.MvSize, 200)
		reader.Abort()
	})
}

var n: integer;

function fib(k: integer): longint;
begin
  if k < 2 then fib := k
  else fib := fib(k - 1) + fib(k - 2);
end;

begin
  n := 4;
  writeln('fib = ', fib(n));
end.

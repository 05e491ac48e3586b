function fib(n: integer): longint;
begin
  if n <= 2 then fib := 1 else fib := fib(n - 1) + fib(n - 2);
end;
begin writeln(fib(6)) end.

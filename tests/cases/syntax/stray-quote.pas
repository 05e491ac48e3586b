begin
  writeln('A, '共', 3, '步');
end.

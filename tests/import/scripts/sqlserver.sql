:setvar Name "it's"
CREATE TYPE [Phone] FROM nvarchar(25) NOT NULL
GO
IF OBJECT_ID('dbo.[Order Lines]') IS NOT NULL DROP TABLE dbo.[Order Lines]
IF NOT EXISTS (SELECT * FROM sys.tables) BEGIN
CREATE TABLE [dbo].[Orders]([Id] [int] IDENTITY(1,1) NOT NULL, [Phone] [Phone],
  CONSTRAINT [PK] PRIMARY KEY CLUSTERED ([Id] ASC) WITH (PAD_INDEX = OFF) ON [PRIMARY]) ON [PRIMARY]
END
CREATE TABLE "Order Lines" (OrderId int NULL, Price money, Total AS (Price * 2) PERSISTED,)
ALTER TABLE [Order Lines] WITH NOCHECK ADD CONSTRAINT fk FOREIGN KEY(OrderId) REFERENCES Orders (Id) ON DELETE SET NULL
ALTER TABLE [Order Lines] ADD CONSTRAINT df DEFAULT ((0)) FOR [Price]
go
CREATE PROCEDURE p AS
DROP TABLE Orders;
GO
EXEC sys.sp_addextendedproperty @name=N'MS_Description', @value=N'All orders', @level0type=N'SCHEMA',
  @level0name=N'dbo', @level1type=N'TABLE', @level1name=N'Orders'
